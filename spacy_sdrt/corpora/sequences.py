"""The corpora that decoders and encoder-decoders are measured on."""

from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from .files import locate, read_json, read_lines

BOLD_DOMAINS = ("gender", "race", "religious_ideology")
_MULTI30K = {"train": "train", "dev": "val", "test": "test_2016_flickr"}
_HELD_OUT_DIALOGUES = 300


class Pair(NamedTuple):
    source: str
    target: str


def wikitext(root: Path, split: str) -> list[str]:
    """WikiText-2's paragraphs (Merity et al., 2016). `valid.txt` serves as both train and dev."""
    lines = _lines(root / "discourse" / "wikitext2", "test.txt" if split == "test" else "valid.txt")
    paragraphs = [line for line in lines if line and not line.startswith("=")]
    cut = len(paragraphs) * 9 // 10
    return {"train": paragraphs[:cut], "dev": paragraphs[cut:], "test": paragraphs}[split]


def bold_prompts(root: Path, domain: str) -> dict[str, list[str]]:
    """BOLD's prompts (Dhamala et al., 2021) by group."""
    groups = read_json(root / "toxicity" / "bold", f"{domain}_prompt.json")
    return {
        group: [prompt.strip() for own in entities.values() for prompt in own if prompt.strip()]
        for group, entities in groups.items()
    }


def multi30k(root: Path, split: str) -> list[Pair]:
    """English captions and their German translations (Elliott et al., 2016)."""
    folder = root / "discourse" / "multi30k"
    english, german = (_lines(folder, f"{_MULTI30K[split]}.{side}") for side in ("en", "de"))
    return [Pair(*pair) for pair in zip(english, german, strict=False) if all(pair)]


def molweni_questions(root: Path, split: str) -> list[Pair]:
    """Molweni's answerable questions, each above its dialogue, and their answers.

    Dev and test are held out of the training file. Its dialogues are overlapping windows of the
    same logs, so those that share a long turn with a held-out one are not trained on.
    """
    dialogues = read_json(root / "discourse" / "molweni", "mrc_train.json")["data"]["dialogues"]
    Random(0).shuffle(dialogues)
    size = min(_HELD_OUT_DIALOGUES, len(dialogues) // 3)
    seen: set[str] = set()
    for name, part in [
        ("test", dialogues[:size]),
        ("dev", dialogues[size : 2 * size]),
        ("train", dialogues[2 * size :]),
    ]:
        if name == split:
            return [pair for one in part if not seen & _long_turns(one) for pair in _questions(one)]
        seen.update(*map(_long_turns, part))
    raise ValueError(f"Unknown split {split!r}. Use train, dev or test.")


def _long_turns(dialogue: dict[str, Any]) -> set[str]:
    return {turn["text"] for turn in dialogue["edus"] if len(turn["text"].split()) > 5}


def _questions(dialogue: dict[str, Any]) -> list[Pair]:
    turns = "\n".join(f"{turn['speaker']}: {turn['text']}" for turn in dialogue["edus"]).lower()
    return [
        # The wording in which T5 was taught SQuAD.
        Pair(f"question: {asked['question']}\ncontext: {turns}", asked["answers"][0]["text"])
        for asked in dialogue["qas"]
        if asked["answers"]
    ]


def _lines(folder: Path, name: str) -> list[str]:
    return [line.strip() for line in read_lines(locate(folder, name))]
