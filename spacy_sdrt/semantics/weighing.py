"""Weigh the pronoun scorer's candidates by their place in the discourse graph."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from ..discourse.frontier import Attachment, open_segments
from ..discourse.relations import Relation
from .mentions import Anaphor, Mention

CUES = ("scorer", "right_frontier", "sentences_back", "other_number", "no_antecedent")
# The weights of a scorer that has had none fitted.
SCORER_ONLY = {cue: float(cue == "scorer") for cue in CUES}
_FARTHEST_SENTENCE = 3
_FLOOR = 1e-9


def cues(
    mentions: Sequence[Mention],
    anaphors: Sequence[Anaphor],
    pointed: Iterable[np.ndarray],
    relations: Iterable[Relation],
) -> Iterator[np.ndarray]:
    """For each anaphor, a row of CUES for each candidate, and two for having none.

    A pronoun that points into a closed box has no antecedent, rather than the next best one.
    """
    attachments: list[list[Attachment]] = [[] for _ in range(max(m.segment for m in mentions) + 1)]
    for link in relations:
        earlier, later = sorted(link[:2])
        if later < len(attachments):
            attachments[later].append((earlier, link.subordinating))
    for anaphor, shares in zip(anaphors, pointed, strict=True):
        pronoun, candidates = mentions[anaphor.pronoun], [mentions[i] for i in anaphor.candidates]
        since = min(mention.segment for mention in (pronoun, *candidates))
        # Open are the segments that the pronoun's attaches to, and the frontier above them.
        heads = {earlier for earlier, _ in attachments[pronoun.segment]}
        frontier = heads.union(open_segments(attachments, pronoun.segment, since))
        rows = [
            (
                np.log(share + _FLOOR),
                candidate.segment in frontier or candidate.segment > pronoun.segment,
                min(pronoun.sentence - candidate.sentence, _FARTHEST_SENTENCE),
                candidate.plural != pronoun.plural,
                0,
            )
            for candidate, share in zip(candidates, shares, strict=False)
        ]
        hidden, none = np.log(shares[-2:] + _FLOOR)
        yield np.array([*rows, (hidden, 0, 1, 0, 0), (none, 0, 0, 0, 1)])


def weigh(rows: np.ndarray, weights: Mapping[str, float]) -> list[float]:
    """The candidates' probabilities. What they lack of 1 is that of no antecedent."""
    odds = np.exp(rows @ [weights[cue] for cue in CUES])
    return list(map(float, odds[:-2] / odds.sum()))
