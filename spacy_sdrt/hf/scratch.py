"""Untrained encoders, decoders and encoder-decoders with SDRT attention, built from their sizes."""

from typing import Any

import transformers

from .models import to_sdrt

# The family whose blocks each kind has, and the head that it gets unless another is asked for.
_KINDS = {
    "encoder": ("bert", "SequenceClassification"),
    "decoder": ("gpt2", "CausalLM"),
    "encoder-decoder": ("t5", "Seq2SeqLM"),
}


def from_scratch(
    kind: str, tokenizer: Any, *, sdrt: dict[str, Any] | None = None, **sizes: Any
) -> Any:
    """`plain_blocks` with SDRT attention. `sdrt` has the settings of `to_sdrt`."""
    settings = {"base": tokenizer.name_or_path, **(sdrt or {})}
    return to_sdrt(plain_blocks(kind, tokenizer, **sizes), inplace=True, **settings)


def plain_blocks(
    kind: str,
    tokenizer: Any,
    *,
    width: int = 256,
    heads: int = 4,
    depth: int = 4,
    feed_forward: int | None = None,
    task: str | None = None,
    config: dict[str, Any] | None = None,
) -> Any:
    """`depth` blocks of attention, feed-forward, residuals and layer norm, for `tokenizer`.

    `task` is what follows "AutoModelFor", and `config` has further settings of the family's
    config, such as `num_labels`.
    """
    if kind not in _KINDS:
        raise ValueError(f"Unknown kind of model {kind!r}. Use one of: {', '.join(_KINDS)}.")
    if width % heads:
        raise ValueError(f"The width ({width}) must be a multiple of the heads ({heads}).")
    family, usual_task = _KINDS[kind]
    inner = feed_forward or 4 * width
    # BERT's tokenizer ends a text with its separator.
    end = tokenizer.sep_token_id if tokenizer.eos_token_id is None else tokenizer.eos_token_id
    ids = {"pad_token_id": tokenizer.pad_token_id, "eos_token_id": end}
    own = {
        "bert": {"intermediate_size": inner},
        "gpt2": {"n_inner": inner, "bos_token_id": tokenizer.bos_token_id},
        "t5": {
            "d_ff": inner,
            "d_kv": width // heads,
            "num_decoder_layers": depth,
            "decoder_start_token_id": tokenizer.pad_token_id or 0,
        },
    }
    sizes = {"hidden_size": width, "num_attention_heads": heads, "num_hidden_layers": depth}
    stock = transformers.AutoConfig.for_model(
        family, **{"vocab_size": len(tokenizer), **ids, **sizes, **own[family], **(config or {})}
    )
    if not (auto := getattr(transformers, f"AutoModelFor{task or usual_task}", None)):
        raise ValueError(f'Unknown task {task!r}. Give what follows "AutoModelFor", as "MaskedLM".')
    return auto.from_config(stock)
