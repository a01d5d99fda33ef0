"""The supported architectures, and where each keeps its attention."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from transformers import BertModel, GPT2Model, LlamaModel, RobertaModel
from transformers.models.t5.modeling_t5 import T5Stack

PREFIX = "sdrt_"


class Family(NamedTuple):
    """`layers` is a path from the `stack`; the others are paths from a layer."""

    stack: type
    layers: str
    attention: str
    # The linear layer that takes the heads' outputs. SD is added to its input.
    projection: str
    # The name under which `attention` takes its mask, where it may read both ways.
    mask: str | None = None
    # Cross-attention, which has `v` and `o` projections.
    cross: str | None = None

    def stacks(self, model: Any) -> Iterator[Any]:
        return (module for module in model.modules() if isinstance(module, self.stack))

    def is_causal(self, config: Any) -> bool:
        return self.mask is None or getattr(config, "is_decoder", False)


_BERT = "encoder.layer", "attention.self", "attention.output.dense", "attention_mask"
_T5 = "block", "layer.0.SelfAttention", "layer.0.SelfAttention.o", "mask", "layer.1.EncDecAttention"
FAMILIES = {
    "bert": Family(BertModel, *_BERT),
    "roberta": Family(RobertaModel, *_BERT),
    "gpt2": Family(GPT2Model, "h", "attn", "attn.c_proj"),
    "llama": Family(LlamaModel, "layers", "self_attn", "self_attn.o_proj"),
    "t5": Family(T5Stack, *_T5),
}


def family_of(config: Any) -> Family:
    model_type = config.model_type.removeprefix(PREFIX)
    if model_type not in FAMILIES:
        raise ValueError(
            f"SDRT attention does not support the architecture {model_type!r}. "
            f"It supports: {', '.join(FAMILIES)}."
        )
    return FAMILIES[model_type]
