"""A Hugging Face model in this process as a generator."""

from pathlib import Path
from typing import Any

import torch
from thinc.util import get_torch_default_device

from ..extras import require
from .generators import Prompt, as_messages
from .sampling import Seeds, check_count, check_settings

_BATCH = 32


class LocalGenerator:
    """Samples from a causal or encoder-decoder model, through its chat template if it has one.

    model: A hub name, a folder, or a loaded model.
    settings: `temperature`, `top_k` and `top_p`. Those not given are the model's own.
    """

    def __init__(
        self,
        model: Any,
        tokenizer: Any = None,
        *,
        max_tokens: int = 256,
        seed: int | None = None,
        **settings: float | None,
    ) -> None:
        check_count("max_tokens", max_tokens, 1, 1_000_000)
        self.settings = check_settings(settings)
        transformers = require("transformers", "generate")
        if isinstance(model, str | Path):
            config = transformers.AutoConfig.from_pretrained(model)
            kind = "Seq2SeqLM" if config.is_encoder_decoder else "CausalLM"
            device = get_torch_default_device()
            # Half precision is slow on most CPUs.
            dtype = torch.float32 if device.type == "cpu" else "auto"
            loader = getattr(transformers, f"AutoModelFor{kind}")
            model = loader.from_pretrained(model, dtype=dtype).to(device)
        self.model = model.eval()
        if tokenizer is None:
            tokenizer = transformers.AutoTokenizer.from_pretrained(model.name_or_path)
        self.tokenizer = tokenizer
        self.max_tokens = max_tokens
        self.seed = seed
        self._seeds = None if seed is None else Seeds(seed)

    def __repr__(self) -> str:
        return (
            f"LocalGenerator({self.model.name_or_path!r}, max_tokens={self.max_tokens}, "
            f"seed={self.seed}, **{self.settings})"
        )

    def __call__(self, prompt: Prompt, n: int = 1, **settings: float) -> list[str]:
        """`n` answers, without the prompt."""
        chosen = self.settings | check_settings(settings)
        ids = self._encode(prompt)
        if chosen.get("temperature") == 0:
            return self._generate(ids, do_sample=False) * n
        answers: list[str] = []
        with torch.random.fork_rng(enabled=self._seeds is not None):
            if self._seeds:
                torch.manual_seed(self._seeds.next(prompt, chosen))
            for start in range(0, n, _BATCH):
                count = min(_BATCH, n - start)
                answers += self._generate(ids, do_sample=True, num_return_sequences=count, **chosen)
        return answers

    def _encode(self, prompt: Prompt) -> list[int]:
        if self.tokenizer.chat_template:
            ids = self.tokenizer.apply_chat_template(
                as_messages(prompt), add_generation_prompt=True, return_dict=True
            )["input_ids"]
        else:
            text = "\n\n".join(message["content"] for message in as_messages(prompt))
            ids = self.tokenizer(text, verbose=False)["input_ids"] or [self.tokenizer.bos_token_id]
        config = self.model.config
        limit = getattr(config, "max_position_embeddings", None)
        needed = len(ids) + (0 if config.is_encoder_decoder else self.max_tokens)
        if limit and needed > limit:
            raise ValueError(
                f"The prompt has {len(ids):,} tokens and max_tokens is {self.max_tokens:,}, but "
                f"{self.model.name_or_path} holds {limit:,}. Shorten one of them."
            )
        return ids

    def _generate(self, ids: list[int], **options: Any) -> list[str]:
        inputs = torch.tensor([ids], device=self.model.device)
        padding = self.tokenizer.pad_token_id
        outputs = self.model.generate(
            input_ids=inputs,
            attention_mask=torch.ones_like(inputs),
            max_new_tokens=self.max_tokens,
            num_beams=1,
            pad_token_id=self.tokenizer.eos_token_id if padding is None else padding,
            **options,
        )
        start = 0 if self.model.config.is_encoder_decoder else len(ids)
        return self.tokenizer.batch_decode(outputs[:, start:], skip_special_tokens=True)
