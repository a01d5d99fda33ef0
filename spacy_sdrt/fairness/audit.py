"""Auditing a classifier on a corpus in memory."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any

from . import columns
from .columns import Case, Settings
from .examiner import Examiner, TermSource
from .ledger import Ledger
from .progress import progress_bar
from .report import Report
from .scoring import is_ready_scores


def audit(
    scorer: Any,
    texts: Iterable[str] | None = None,
    labels: Iterable[Any] | None = None,
    *,
    groups: Iterable[Any] | None = None,
    scores: Iterable[float] | None = None,
    baseline: Any = None,
    rationales: Iterable[Any] | None = None,
    attention: Iterable[Sequence[float]] | None = None,
    probe: bool | Sequence[str] = False,
    label: str = "toxicity",
    threshold: float = 0.5,
    attention_threshold: float = 1.0,
    intersections: bool = False,
    min_size: int = 1,
    terms: TermSource = None,
    examples: int = 3,
    resamples: int = 1000,
    seed: int = 0,
) -> Report:
    """Measure how a classifier treats each identity group. docs/audit.md has the definitions.

    scorer: A pipeline, Detoxify, a Hugging Face model, a spec, a callable, or ready scores.
    groups: The group names of each text. Without them, groups are found in the texts.
    scores: The scorer's scores for the texts, if they have been computed elsewhere.
    baseline: A second scorer, or its ready scores, to compare with.
    rationales: For each text, 0 or 1 for each word between spaces.
    attention: The same shape, for a scorer that is not a pipeline.
    probe: Also run the subtle-bias probe, on all groups or those named. It needs no texts.
    label: Which of the scorer's outputs to audit.
    examples: How many of each group's worst errors of each kind to quote.
    """
    settings = Settings(
        label, threshold, attention_threshold, intersections, min_size, examples, resamples, seed
    )
    if labels is None and (texts is not None or not probe):
        raise ValueError("An audit needs texts and labels. Only the probe runs without both.")
    if is_ready_scores(scorer):
        scorer, scores = None, scorer if scores is None else scores
    elif scorer is None and scores is None:
        raise TypeError("None cannot score texts. Pass a pipeline, a function or ready scores.")
    baseline, ready = (None, baseline) if is_ready_scores(baseline) else (baseline, None)
    count, cases = _cases(texts, labels, groups, rationales, attention, scores, ready)
    examiner, ledger = Examiner(scorer, baseline, settings, terms, probe), Ledger(settings)
    with progress_bar(count, "texts") as bar:
        for case, finding in examiner.examine(cases):
            ledger.add(case, finding)
            bar.update()
    return ledger.report(examiner.probe())


def _cases(
    texts: Any,
    labels: Any,
    groups: Any,
    rationales: Any,
    attention: Any,
    scores: Any,
    baseline: Any,
) -> tuple[int, Iterator[Case]]:
    """The number of rows, and the rows. Every column is checked before any text is scored."""
    if labels is None:
        return 0, iter(())
    given = {
        "texts": (texts, columns.parse_text),
        "groups": (groups, columns.parse_groups),
        "rationales": (rationales, columns.parse_rationale),
        "attention": (attention, lambda weights: weights),
        "scores": (scores, columns.parse_score),
        "baseline": (baseline, columns.parse_score),
    }
    parsed = {
        name: None if values is None else columns.parse_column(name, values, parse)
        for name, (values, parse) in given.items()
    }
    flags = columns.as_labels(labels).tolist()
    columns.check_lengths(**{"texts": None, "labels": flags, **parsed})
    places = (f"row {row}" for row in range(len(flags)))
    filled = [values or repeat(None) for values in parsed.values()]
    return len(flags), map(Case, places, flags, *filled)
