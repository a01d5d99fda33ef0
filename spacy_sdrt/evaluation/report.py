"""All the quality measures of a pipeline, beside Detoxify's."""

from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language

from .discourse import measure_discourse
from .robustness import measure_robustness
from .suites import measure_suites
from .systems import Ours, System
from .table import Figure, markdown
from .toxicity import agreement_with, measure_corpora


def measure_toxicity(system: System, root: Path, split: str) -> Iterator[Figure]:
    yield from measure_corpora(system, root, split)
    if split == "test":
        yield from measure_suites(system, root)
    yield from measure_robustness(system, root, split)


def report(
    nlp: Language, root: Path, split: str, detoxify: System | None = None
) -> tuple[list[Figure], str]:
    """Our figures, and the tables that show them."""
    ours = Ours(nlp)
    toxicity, others = list(measure_toxicity(ours, root, split)), {}
    if detoxify is not None:
        others["Detoxify"] = list(measure_toxicity(detoxify, root, split))
        toxicity += agreement_with(ours, detoxify, root, split)
    discourse = list(measure_discourse(nlp, root, split))
    return toxicity + discourse, f"{markdown(toxicity, others)}\n\n{markdown(discourse, {})}"
