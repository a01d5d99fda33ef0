"""Weigh the pronoun scorer's candidates by their place in the discourse graph and in the clause."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..discourse.frontier import Attachment, open_segments
from ..discourse.relations import Relation
from .mentions import Anaphor, Mention

# What a cue adds to a candidate's log odds. `scorer` multiplies the network's own.
WEIGHTS = {"scorer": 1.0, "frontier": 0.3, "subject": 0.0, "parallel": 0.0, "none": 0.0}
# Of what the scorer gives to inaccessible words, so much counts as "no antecedent".
_INACCESSIBLE_SHARE = 0.1
_FLOOR = 1e-9


def cues(
    mentions: Sequence[Mention],
    anaphors: Sequence[Anaphor],
    pointed: Iterable[np.ndarray],
    relations: Iterable[Relation],
) -> Iterator[np.ndarray]:
    """For each anaphor, a row of WEIGHTS' cues for each candidate and one for having none."""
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
                candidate.function == "subject",
                candidate.function == pronoun.function,
                0,
            )
            for candidate, share in zip(candidates, shares, strict=False)
        ]
        none = shares[-2] + _INACCESSIBLE_SHARE * shares[-1]
        yield np.array([*rows, (np.log(none + _FLOOR), 0, 0, 0, 1)])


def weigh(rows: np.ndarray) -> list[float]:
    """The candidates' probabilities. What they lack of 1 is that of no antecedent."""
    odds = np.exp(rows @ list(WEIGHTS.values()))
    return list(map(float, odds[:-1] / odds.sum()))
