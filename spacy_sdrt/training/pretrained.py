"""The starting weights: a pretrained BERT-style encoder, cut into a trunk and upper layers."""

from typing import Any

import torch
from torch import Tensor, nn

from ..extras import require
from ..layers.linking import LINKER_SETTINGS
from ..layers.network import Network

_LAYER_NAMES = {
    "merge": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "output_norm": "output.LayerNorm",
}


def cut_encoder(
    name: str, *, trunk_depth: int, segmenter_depth: int, judge_depth: int, mode: str | None
) -> dict[str, Network]:
    """The four networks. The segmenter and the judge each copy the layers above the trunk."""
    transformers = require("transformers", "train")
    encoder = transformers.AutoModel.from_pretrained(name, dtype=torch.float32)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str()
    config, embeddings = encoder.config, encoder.embeddings
    size = {"width": config.hidden_size, "heads": config.num_attention_heads}
    trunk_settings = size | {"vocabulary": config.vocab_size, "depth": trunk_depth}
    networks = {
        "trunk": Network("trunk", trunk_settings, tokenizer),
        "boundaries": Network("boundaries", size | {"depth": segmenter_depth}),
        "linker": Network("linker", LINKER_SETTINGS),
        "judge": Network("judge", size | {"depth": judge_depth, "mode": mode}),
    }
    trunk: Any = networks["trunk"].module
    trunk.words.load_state_dict(embeddings.word_embeddings.state_dict())
    trunk.norm.load_state_dict(embeddings.LayerNorm.state_dict())
    positions = embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
    # RoBERTa counts its positions on from the padding's.
    first = getattr(embeddings, "padding_idx", -1) + 1
    trunk.positions.data.copy_(positions[first : first + len(trunk.positions)])
    for kind, lowest in (("trunk", 0), ("boundaries", trunk_depth), ("judge", trunk_depth)):
        module: Any = networks[kind].module
        for index, layer in enumerate(module.layers, lowest):
            _copy_layer(encoder.encoder.layer[index].state_dict(), layer)
    return networks


def _copy_layer(source: dict[str, Tensor], layer: nn.Module) -> None:
    weights = layer.state_dict()
    for part in ("weight", "bias"):
        roles = [source[f"attention.self.{role}.{part}"] for role in ("query", "key", "value")]
        weights[f"attention.qkv.{part}"] = torch.cat(roles)
        weights |= {f"{ours}.{part}": source[f"{its}.{part}"] for ours, its in _LAYER_NAMES.items()}
    layer.load_state_dict(weights)
