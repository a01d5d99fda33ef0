"""Train the pronoun scorer above the frozen trunk."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from ..corpora.coreference import excerpt, parse_coreference, pronoun_places
from ..corpora.gum import conllu_texts
from ..corpora.pronouns import (
    Extent,
    Passage,
    read_first_names,
    read_gap,
    read_winobias,
    read_winogrande,
)
from ..fairness.grammar import read_yaml
from ..layers.network import Network
from ..layers.pointing import chain_ends
from ..layers.runtime import pad
from ..layers.shim import load_shipped
from ..semantics.forms import PRONOUN
from ..text.pieces import MAX_WINDOW, Pieces
from .people import People
from .pretrained import cut_encoder
from .scenes import WORDINGS, Scenes

Item = TypeVar("Item")
Source = Callable[[], Passage | None]
_REPORT_EVERY = 100
_PASSAGES_SORTED = 512


class Example(NamedTuple):
    """One window. Each row of `targets` flags where the pronoun at `asked` may end."""

    ids: np.ndarray
    shapes: np.ndarray
    pronouns: np.ndarray
    asked: list[int]
    targets: list[np.ndarray]
    weights: list[float]


def sources(corpora: Path, chance: Random, swapped_share: float) -> dict[str, Source]:
    """For each training set, a function that draws a passage from it."""
    wordings = read_yaml(WORDINGS)
    people = People(read_first_names(corpora), wordings["pairs"], chance)
    scenes = Scenes(wordings, people)

    def endless(items: list[Item]) -> Iterator[Item]:
        while True:
            yield from chance.sample(items, len(items))

    def recast(passage: Passage) -> Passage:
        return people.recast(passage, swap=chance.random() < swapped_share)

    gap = endless([row.passage() for row in read_gap(corpora, "train")])
    gum = endless(pronoun_places(list(map(parse_coreference, conllu_texts(corpora, "train")))))
    sides = (read_winobias(corpora, "train", side) for side in ("pro", "anti"))
    winobias = endless([passage for side in sides for passage in side])
    blanks = endless(list(read_winogrande(corpora)))
    return {
        "gap": lambda: recast(next(gap)),
        "gum": lambda: recast(excerpt(*next(gum), chance)),
        "winobias": lambda: next(winobias),
        "winogrande": lambda: scenes.from_blank(next(blanks)),
        "scenes": scenes.compose,
    }


def example(passage: Passage, pieces: Pieces, trunk: Network, weight: float) -> Example:
    window = pieces.windows[0]
    starts, ends = window.take(pieces.starts, -1, -1), window.take(pieces.ends, -1, -1)

    def inside(extents: list[Extent] | tuple[Extent, ...]) -> np.ndarray:
        flags: np.ndarray = np.any([(starts < end) & (ends > start) for start, end in extents], 0)
        return flags

    asked, targets, weights = [], [], []
    for link in passage.links:
        readings = [inside(reading) for reading in link.readings] or [~inside(link.wrong)]
        asked += [int(np.argmax(ends > link.pronoun))] * len(readings)
        targets += readings
        weights += [weight / len(readings)] * len(readings)
    pronouns = np.isin(starts, [found.start() for found in PRONOUN.finditer(passage.text)])
    ids = window.take(pieces.ids, trunk.splitter.first, trunk.splitter.last)
    return Example(ids, window.take(pieces.shapes), pronouns, asked, targets, weights)


def batches(
    draws: dict[str, Source], config: dict[str, Any], trunk: Network, chance: Random
) -> Iterator[list[Example]]:
    """Batches of examples of like length."""
    names, shares = zip(*config["shares"].items(), strict=True)
    while True:
        examples = []
        for name in chance.choices(names, shares, k=_PASSAGES_SORTED):
            if (passage := draws[name]()) and passage.links:
                pieces = trunk.splitter(passage.text)
                if len(pieces.windows) == 1:
                    examples.append(example(passage, pieces, trunk, config["weights"][name]))
        grouped: list[list[Example]] = [[]]
        for one in sorted(examples, key=lambda one: len(one.ids)):
            if (len(grouped[-1]) + 1) * len(one.ids) > config["schedule"]["batch_pieces"]:
                grouped.append([])
            grouped[-1].append(one)
        yield from chance.sample(grouped, len(grouped))


def pointing_loss(trunk: nn.Module, pointer: nn.Module, batch: list[Example]) -> Tensor:
    """The summed negative log probability of each reading."""
    device = next(pointer.parameters()).device
    # A few fixed lengths let the CPU reuse its kernels.
    length = min(-(-max(len(one.ids) for one in batch) // 8) * 8, MAX_WINDOW + 2)

    def tensor(arrays: list[np.ndarray]) -> Tensor:
        return torch.from_numpy(pad([*arrays, np.zeros(length, arrays[0].dtype)])[:-1]).to(device)

    mask = tensor([np.ones(len(one.ids), bool) for one in batch])
    with torch.autocast(device.type, torch.bfloat16), sdpa_kernel(SDPBackend.MATH):
        with torch.no_grad():
            (states,) = trunk(tensor([one.ids for one in batch]), mask)
        (logits,) = pointer(states, tensor([one.shapes for one in batch]), mask)
    ends = chain_ends(logits, tensor([one.pronouns for one in batch]), mask)
    rows = [row for row, one in enumerate(batch) for _ in one.asked]
    asked = ends[rows, [at for one in batch for at in one.asked]]
    right = (asked * tensor([flags for one in batch for flags in one.targets])).sum(-1)
    weights = torch.tensor([weight for one in batch for weight in one.weights], device=device)
    return -(weights * (right + 1e-6).log()).sum()


def _untrained(trunk: Network, name: str, depth: int, parser_share: float) -> Network:
    depths = {"trunk_depth": trunk.settings["depth"], "segmenter_depth": depth, "judge_depth": 0}
    start = cut_encoder(name, mode=None, **depths)["boundaries"]
    pointer = Network("pronouns", {key: start.settings[key] for key in ("width", "heads", "depth")})
    layers = start.module.get_submodule("layers").state_dict()
    if parser_share:
        parser = load_shipped("parser").module.get_submodule("layers")
        for key, weight in parser.state_dict().items():
            if key in layers:
                layers[key] = layers[key].lerp(weight, parser_share)
    pointer.module.get_submodule("layers").load_state_dict(layers)
    return pointer


def train_pointer(config: dict[str, Any], corpora: Path) -> Network:
    schedule = config["schedule"]
    torch.manual_seed(schedule["seed"])
    trunk = load_shipped("trunk")
    pointer = _untrained(trunk, **config["encoder"])
    chance, steps = Random(schedule["seed"]), schedule["steps"]
    draws = sources(corpora, chance, schedule["swapped_share"])
    module = pointer.for_training().train()
    for layer in module.modules():
        if isinstance(layer, nn.Dropout):
            layer.p = schedule["dropout"]
    groups = [
        {"params": [weight], "lr": schedule["learning_rate"] * schedule["boosts"].get(name, 1)}
        for path, weight in module.named_parameters()
        for name in path.split(".")[:1]
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, [group["lr"] for group in groups], total_steps=steps, pct_start=0.06,
        anneal_strategy="linear", cycle_momentum=False,
    )  # fmt: skip
    torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(True)
    losses, started = [], time.monotonic()
    for step, batch in zip(range(steps), batches(draws, config, trunk, chance), strict=False):
        loss = pointing_loss(trunk.module, module, batch)
        loss.backward()
        nn.utils.clip_grad_norm_(module.parameters(), schedule["clip"])
        optimizer.step()
        rates.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if (step + 1) % _REPORT_EVERY == 0:
            seconds = time.monotonic() - started
            print(f"step {step + 1}  loss {np.mean(losses):.3f}  {seconds:.0f} s", flush=True)
            losses.clear()
    module.eval()
    return pointer
