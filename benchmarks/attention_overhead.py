"""Time a forward and backward pass with SD against the same model without it.

Dropout and the embeddings' gradients are off: both sides pay for them, which would flatter SD.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import torch
import typer
from transformers import AutoModel

from spacy_sdrt.corpora.toxicity import read_source
from spacy_sdrt.hf import DiscourseTokenizer, to_sdrt
from spacy_sdrt.layers.attention import EncoderLayer
from spacy_sdrt.layers.places import Places

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# As a model's name, it stands for six of the blocks around the thinc layer's attention.
OWN_BLOCKS = "blocks"
Pass = Callable[[], torch.Tensor]


def main(
    corpora: Path, model: str = ENCODER, texts: int = 8, tokens: int = 128, repeats: int = 7
) -> None:
    """Print median CPU times on one thread, over Toxic Spans' test comments that fill `tokens`."""
    torch.set_num_threads(1)
    comments = [record.text for record in read_source(corpora, "toxic_spans", "test")]
    long = [text for text in comments if len(text.split()) >= tokens][:texts]
    passes, inputs = hugging_face(ENCODER if model == OWN_BLOCKS else model, long, tokens)
    if model == OWN_BLOCKS:
        passes = own_blocks(inputs["discourse"])
    print("| precision | no SD | `linear` | `discourse` |\n" + "| --- " * 4 + "|")
    for precision in ("float32", "bfloat16"):
        plain, *others = timed(passes, repeats, half=precision == "bfloat16")
        ratios = " | ".join(f"{seconds / plain:.3f}" for seconds in others)
        print(f"| {precision} | {1000 * plain:.0f} ms | {ratios} |", flush=True)


def hugging_face(name: str, texts: list[str], tokens: int) -> tuple[list[Pass], Any]:
    stock = AutoModel.from_pretrained(name)
    stock.get_input_embeddings().requires_grad_(False)
    models = [stock, to_sdrt(stock, mode="linear"), to_sdrt(stock)]
    inputs = [DiscourseTokenizer(m)(texts, truncation=True, max_length=tokens) for m in models]

    def run(model: Any, batch: Any) -> torch.Tensor:
        model.zero_grad()
        return model(**batch, use_cache=False).last_hidden_state

    return [partial(run, *pair) for pair in zip(models, inputs, strict=True)], inputs[-1]


def own_blocks(discourse: torch.Tensor) -> list[Pass]:
    embedded = torch.randn(*discourse.shape[:2], 384, requires_grad=True)

    def run(layers: torch.nn.ModuleList, mode: str | None) -> torch.Tensor:
        layers.zero_grad()
        states, places = embedded, Places.from_ranges(discourse) if mode == "discourse" else None
        for layer in layers:
            states = layer(states, None, places)
        return states

    return [
        partial(
            run, torch.nn.ModuleList(EncoderLayer(384, 12, mode) for _ in range(6)).eval(), mode
        )
        for mode in (None, "linear", "discourse")
    ]


def timed(passes: list[Pass], repeats: int, *, half: bool) -> list[float]:
    """The passes take turns, so that a change in the machine's speed hits all of them."""
    seconds: list[list[float]] = [[] for _ in passes]
    for _ in range(repeats + 1):
        for run, own in zip(passes, seconds, strict=True):
            started = time.process_time()
            with torch.autocast("cpu", torch.bfloat16, enabled=half):
                output = run()
            output.sum().backward()
            own.append(time.process_time() - started)
    return [median(own[1:]) for own in seconds]


if __name__ == "__main__":
    typer.run(main)
