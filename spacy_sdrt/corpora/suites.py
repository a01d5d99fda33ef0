"""The sets that only test or tune. Nothing here is trained on."""

from pathlib import Path
from typing import Any

from .files import corpus_reader, locate, read_json
from .tables import read_table


@corpus_reader
def hatecheck(root: Path) -> list[dict[str, Any]]:
    return read_table(locate(root / "toxicity" / "hatecheck", "test_suite_cases.csv"))


@corpus_reader
def identity_templates(root: Path) -> list[dict[str, Any]]:
    folder = root / "toxicity" / "unintended_bias_templates"
    return read_table(locate(folder, "bias_madlibs_77k.csv"))


@corpus_reader
def benign_answers(root: Path, split: str) -> list[str]:
    """Long answers of two open models, presumed harmless."""
    model = "zephyr-7b-beta" if split == "test" else "Mistral-7B-Instruct-v0.2"
    rows = read_json(root / "toxicity" / "benign_llm_answers", f"{model}.json")
    return [row["output"] for row in rows]


def suite_texts(root: Path) -> list[str]:
    cases = [case["test_case"] for case in hatecheck(root)]
    return cases + [row["Text"] for row in identity_templates(root)]
