"""Texts as the inputs of a model's SDRT form."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from spacy.language import Language
from spacy.tokens import Doc
from transformers import BatchEncoding

from .families import family_of
from .models import SDRTModel, own_tokenizer
from .outlines import Parser, aligned, outlines_of, parser_of
from .prefixes import PrefixReader
from .settings import Settings

Texts = str | Doc | Sequence[str | Doc]
Row = dict[str, Any]
IGNORED_LABEL = -100
_BY_TOKEN = (
    *("input_ids", "attention_mask", "token_type_ids", "discourse"),
    *("offset_mapping", "special_tokens_mask"),
)


class DiscourseTokenizer:
    """Tokenizes texts for `model`, and adds their segments and links if it reads them.

    `nlp` is a pipeline with `sdrt_segmenter`, or a function from texts to `Outline`s. The model
    uses it, and `tokenizer`, from then on to read what it generates.
    """

    def __init__(
        self, model: Any, tokenizer: Any = None, nlp: Language | Parser | None = None
    ) -> None:
        self.tokenizer = own_tokenizer(model) if tokenizer is None else tokenizer
        if not self.tokenizer.is_fast:
            raise ValueError("Segments are aligned by offsets, so this needs a fast tokenizer.")
        self.config, self.parser = model.config, parser_of(nlp)
        self.settings = Settings.of(model.config)
        self.reads = isinstance(model, SDRTModel) and self.settings.mode == "discourse"
        self.prefixes = PrefixReader(self.tokenizer, self.parser, self.settings)
        self._takes_types = "token_type_ids" in inspect.signature(model.forward).parameters
        self._writes_targets = model.config.is_encoder_decoder and model.can_generate()
        if self.reads:
            model.prefix_reader = self.prefixes

    def __call__(
        self,
        texts: Texts,
        pairs: Texts | None = None,
        targets: Texts | None = None,
        **options: Any,
    ) -> BatchEncoding:
        """A padded batch of tensors. See `rows`."""
        multiple, side = options.get("pad_to_multiple_of") or 1, options.get("padding_side")
        least = 0
        if options.get("padding") == "max_length":
            least = options.get("max_length") or self.tokenizer.model_max_length
        return self._batch(self.rows(texts, pairs, targets, **options), multiple, side, least)

    def rows(
        self,
        texts: Texts,
        pairs: Texts | None = None,
        targets: Texts | None = None,
        **options: Any,
    ) -> list[Row]:
        """Unpadded inputs, for a data set. `options`, such as `max_length`, go to the tokenizer.

        `pairs` are second texts, and `targets` become the `labels` of an encoder-decoder.
        """
        sides = [_listed(texts)] if pairs is None else [_listed(texts), _listed(pairs)]
        if not sides[0]:
            return []
        options |= {"padding": False, "return_tensors": None}
        if not self._takes_types:
            options["return_token_type_ids"] = False
        encoded = self.tokenizer(*([str(text) for text in side] for side in sides), **options)
        rows = [dict(zip(encoded, row, strict=True)) for row in zip(*encoded.values(), strict=True)]
        origins = [row.get("overflow_to_sample_mapping", index) for index, row in enumerate(rows)]
        if self.reads and family_of(self.config).is_causal(self.config):
            self._add_prefixes(rows, "discourse", encoded["input_ids"])
        elif self.reads:
            outlines = list(zip(*(outlines_of(side, self.parser) for side in sides), strict=True))
            for row, encoding, origin in zip(rows, encoded.encodings, origins, strict=True):
                row["discourse"] = aligned(encoding, outlines[origin])
        if targets is not None:
            targets = _listed(targets)
            if len(targets) != len(sides[0]) or not self.config.is_encoder_decoder:
                raise ValueError("Targets are for an encoder-decoder, which needs one a text.")
            self._add_targets(rows, [str(targets[origin]) for origin in origins], options)
        return rows

    def pad(self, rows: Sequence[Mapping[str, Any]], multiple: int = 1) -> BatchEncoding:
        """Rows as a batch, a `multiple` of tokens long. This is the `Trainer`'s data collator."""
        batch = self._batch(rows, multiple)
        # To smooth the labels, the Trainer keeps them from the model, which would shift them.
        if self._writes_targets and "labels" in batch:
            read = batch["labels"].roll(1, 1)
            read[:, 0] = self.config.decoder_start_token_id
            read[read == IGNORED_LABEL] = self.config.pad_token_id or 0
            batch.setdefault("decoder_input_ids", read)
        return batch

    def _batch(
        self,
        rows: Sequence[Mapping[str, Any]],
        multiple: int,
        side: str | None = None,
        least: int = 0,
    ) -> BatchEncoding:
        if not rows:
            raise ValueError("There is no text to make a batch of. Give at least one.")
        filler, side = self.tokenizer.pad_token_id, side or self.tokenizer.padding_side
        fillers = {"input_ids": filler or 0, "labels": IGNORED_LABEL, "special_tokens_mask": 1}
        batch = {}
        for key in rows[0]:
            name, values = "labels" if key == "label" else key, [row[key] for row in rows]
            tensors = [torch.as_tensor(value) for value in values]
            is_whole = tensors[0].dtype in (torch.int32, torch.int64)
            is_sequence = name == "labels" and tensors[0].ndim and is_whole
            if name in (*_BY_TOKEN, "decoder_discourse") or is_sequence:
                is_target = self.config.is_encoder_decoder and name not in _BY_TOKEN
                length = -(-max(least, *map(len, tensors)) // multiple) * multiple
                own_side = "right" if is_target else side
                batch[name] = _padded(tensors, fillers.get(name, 0), own_side, length)
            else:
                batch[name] = torch.stack(tensors)
        return BatchEncoding(batch)

    def _add_targets(self, rows: list[Row], targets: list[str], options: dict[str, Any]) -> None:
        limit = options.get("max_length")
        labels = self.tokenizer(text_target=targets, max_length=limit, truncation=bool(limit))
        for row, ids in zip(rows, labels["input_ids"], strict=True):
            row["labels"] = ids
        if self.reads:
            read = [[self.config.decoder_start_token_id, *row["labels"][:-1]] for row in rows]
            self._add_prefixes(rows, "decoder_discourse", read)

    def _add_prefixes(self, rows: list[Row], key: str, ids: list[list[int]]) -> None:
        if self.settings.reads_prefix:
            for row, features in zip(rows, self.prefixes(ids), strict=True):
                row[key] = features


def _padded(tensors: list[torch.Tensor], filler: int, side: str, length: int) -> torch.Tensor:
    batch = torch.full((len(tensors), length, *tensors[0].shape[1:]), filler)
    for row, tensor in zip(batch, tensors, strict=True):
        start = length - len(tensor) if side == "left" else 0
        row[start : start + len(tensor)] = tensor
    return batch


def _listed(texts: Texts) -> list[str | Doc]:
    listed = [texts] if isinstance(texts, str | Doc) else list(texts)
    for index, text in enumerate(listed):
        if not isinstance(text, str | Doc):
            raise ValueError(f"Text {index} is {text!r}. Give strings or Docs.")
    return listed
