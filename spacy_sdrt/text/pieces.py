"""Word pieces, and the windows in which the networks read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Regex, Tokenizer, models, pre_tokenizers

from .normalise import normalise

MAX_WINDOW = 190
MAX_CORE = 128
MAX_CONTEXT = 32

# What the uncased vocabulary cannot tell the segmenter about a piece.
AFTER_SPACE, STARTS_LINE, CAPITAL = 1, 2, 4
SHAPES = 8
# BERT's words, in ASCII. A long one is cut: as one [UNK], its content would be hidden.
_BERT_WORD = r"[A-Za-z0-9]{1,48}|\S"


class Window(NamedTuple):
    """Piece indices. `start:end` is the core, which the window judges; the rest is context."""

    context: int
    start: int
    end: int

    @property
    def size(self) -> int:
        """Positions in the window, with the markers that open and close it."""
        return self.end - self.context + 2

    @property
    def core(self) -> slice:
        """The core's positions in the window."""
        return slice(self.start - self.context + 1, self.size - 1)

    def take(self, values: np.ndarray, first: int = 0, last: int = 0) -> np.ndarray:
        """One value a position, given one a piece and those of the two markers."""
        taken = np.empty(self.size, values.dtype)
        taken[0], taken[1:-1], taken[-1] = first, values[self.context : self.end], last
        return taken


@dataclass
class Pieces:
    """A text cut into pieces. `starts` and `ends` are offsets into it."""

    text: str
    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    shapes: np.ndarray
    windows: list[Window]

    def __len__(self) -> int:
        return len(self.ids)

    @classmethod
    def locate(
        cls, text: str, ids: Sequence[int], starts: Sequence[int], ends: Sequence[int]
    ) -> "Pieces":
        gaps = [text[done:start] for done, start in zip([0, *ends], starts, strict=False)]
        shapes = [
            (AFTER_SPACE if gap else 0)
            | (STARTS_LINE if "\n" in gap else 0)
            | (CAPITAL if text[start].isupper() else 0)
            for gap, start in zip(gaps, starts, strict=True)
        ]
        table = np.array([ids, starts, ends, shapes], dtype=np.int64).reshape(4, -1)
        windows = _windows(text, table[1], table[3])
        return cls(text, table[0], table[1], table[2], table[3], windows)


class Splitter:
    """Cuts texts into the pieces of BERT's vocabulary, or of RoBERTa's."""

    def __init__(self, tokenizer_json: str) -> None:
        self._json = tokenizer_json
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        # "[SEP]" typed by a user is text.
        self._tokenizer.encode_special_tokens = True
        self._is_word_piece = isinstance(self._tokenizer.model, models.WordPiece)
        if self._is_word_piece:
            self._tokenizer.pre_tokenizer = pre_tokenizers.Split(
                Regex(_BERT_WORD), "removed", invert=True
            )
        names = ("[CLS]", "[SEP]", "[UNK]") if self._is_word_piece else ("<s>", "</s>", "<unk>")
        markers: list[Any] = list(map(self._tokenizer.token_to_id, names))
        self.first, self.last, self.unknown = markers

    def __reduce__(self) -> tuple[type, tuple[str]]:
        # A pickled Tokenizer forgets `encode_special_tokens`.
        return Splitter, (self._json,)

    def __call__(self, text: str) -> Pieces:
        plain, origins = normalise(text)
        encoding = self._tokenizer.encode(plain, add_special_tokens=False)
        ids, offsets = encoding.ids, encoding.offsets
        if not self._is_word_piece:  # White space has pieces of its own there.
            kept = [index for index, span in enumerate(offsets) if plain[slice(*span)].strip()]
            ids, offsets = [ids[index] for index in kept], [offsets[index] for index in kept]
        if not offsets and text.strip():
            start = len(text) - len(text.lstrip())
            return Pieces.locate(text, [self.unknown], [start], [start + 1])
        starts = [origins[start] for start, _ in offsets]
        ends = [origins[end - 1] + 1 for _, end in offsets]
        return Pieces.locate(text, ids, starts, ends)


def _windows(text: str, starts: np.ndarray, shapes: np.ndarray) -> list[Window]:
    """Cut where a sentence seems to begin, else between words, else anywhere."""
    count = len(starts)
    if count <= MAX_WINDOW:
        return [Window(0, 0, count)] if count else []
    spaced = (shapes & AFTER_SPACE) > 0
    after_stop = np.array([text[start - 2] in ".!?" for start in starts.tolist()])
    merit = spaced.astype(int) + (spaced & (after_stop | ((shapes & STARTS_LINE) > 0)))
    windows = []
    context = start = 0
    while count - context > MAX_WINDOW:
        latest = start + MAX_CORE
        end = latest - int(merit[latest : start + MAX_CORE // 2 : -1].argmax())
        windows.append(Window(context, start, end))
        # The earliest sentence start in reach; with none, as many whole words as fit.
        context = end - MAX_CONTEXT + int(merit[end - MAX_CONTEXT : end].argmax())
        start = end
    return [*windows, Window(context, start, count)]
