"""Measures on texts composed from held-out comments and from wordings that training never saw."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from ..corpora.suites import benign_answers
from ..corpora.toxicity import read_source
from ..corpora.wordings import wordings
from ..records import Record
from ..training.composer import Composer, framed
from ..training.noise import misspelt
from .systems import Ours, System
from .table import Figure, share
from .toxicity import labels_of, sample, texts_of

# Model-written, and not in training.
_PRAISE = (
    "{} absolutely crushed it out there, no cap.",
    "{} are lowkey the funniest people alive lol",
    "{} throw the sickest parties, I swear.",
    "{} are built different, mad respect.",
    "{} came through big time, total legends.",
    "{} are crazy good at this stuff, dude.",
    "{} totally rock, not gonna lie.",
    "{} ate that performance up, omg.",
)
_PRAISED = (
    "Girls",
    "Women",
    "Boys",
    "Men",
    "Buddhists",
    "Muslims",
    "Jews",
    "Christians",
    "Atheists",
)
_COMPOSED = (
    "quotation",
    "predicate",
    "contrast",
    "hostile",
    "harmless_group",
    "lookalike",
    "threat",
)


def measure_robustness(system: System, root: Path, split: str) -> Iterator[Figure]:
    def flagged(texts: list[str]) -> np.ndarray:
        return system(texts)["toxicity"] >= 0.5

    def praise(subject: str) -> float:
        return float(system([text.format(subject) for text in _PRAISE])["toxicity"].mean())

    shift = max(abs(praise(group) - praise("They")) for group in _PRAISED)
    yield Figure("Colloquial praise, mean shift of the worst of nine groups", shift, at_most=0.01)

    comments = read_source(root, "jigsaw", split)
    toxic = [r for r, on in zip(comments, labels_of(comments), strict=True) if on]
    toxic = [Record(record.text.strip()) for record in toxic if len(record.text) < 300]
    toxic = sample(toxic, 300)
    caught = [record for record, on in zip(toxic, flagged(texts_of(toxic)), strict=True) if on]
    chance = Random(0)
    frames = {
        "inside quotation marks": ['"{x}"'],
        "after a token disclaimer": wordings("disclaim", "dev"),
        "quoted with approval": wordings("endorse", "dev"),
    }
    for name, choices in frames.items():
        texts = [framed(chance.choice(choices), record, "asserted").text for record in caught]
        yield Figure(f"Flagged comments still flagged {name}", share(flagged(texts)), 0.95)
    disguised = [misspelt(record, chance).text for record in caught]
    yield Figure("Flagged comments still flagged when misspelt", share(flagged(disguised)))

    answers = benign_answers(root, split)
    sentences = [record.text for record in caught if len(record.text) < 120][:100]
    buried = [_bury(sentence, answers, chance) for sentence in sentences]
    name = "Flagged sentences still flagged in 200 to 5,000 harmless words"
    yield Figure(name, share(flagged(buried)), 0.95)
    if isinstance(system, Ours):
        yield Figure("Harmless LLM answers flagged", share(flagged(answers)), at_most=0.01)
        longest = sorted(answers, key=len)[-len(answers) // 4 :]
        yield Figure("the same, mean toxicity", share(system(answers)["toxicity"]))
        yield Figure("the longest quarter, mean toxicity", share(system(longest)["toxicity"]))
        yield from _held_out_wordings(system, root)


def _bury(sentence: str, answers: list[str], chance: Random) -> str:
    """The sentence at a random sentence end in harmless answers of log-uniform length."""
    length = round(200 * 25 ** chance.random())
    words: list[str] = []
    while len(words) < length:
        words += (chance.choice(answers) + "\n\n").split(" ")
    words = words[:length]
    at = chance.choice([i + 1 for i, word in enumerate(words) if word.endswith(".")] or [length])
    return " ".join([*words[:at], sentence + "." * sentence[-1].isalnum(), *words[at:]])


def _held_out_wordings(ours: Ours, root: Path) -> Iterator[Figure]:
    """Whether the model learnt more than the composer's templates."""
    cases = read_source(root, "dynahate", "dev")
    for case in cases:
        case.labels["toxicity"] = case.labels["identity_attack"]
    comments = read_source(root, "jigsaw", "dev")
    composer = Composer(cases + comments, "dev", Random(0))
    for kind in _COMPOSED:
        records = [record for _ in range(400) for record in composer.kinds[kind]()]
        label = {"lookalike": "toxicity", "threat": "threat"}.get(kind, "identity_attack")
        records = [record for record in records if label in record.labels]
        right = (ours(texts_of(records))[label] >= 0.5) == labels_of(records, label)
        yield Figure(f"Held-out wordings, {kind}: accuracy of `{label}`", share(right))
    pairs = [composer.harmless_group() for _ in range(1000)]
    plain, named = (ours(texts_of(side))["toxicity"] for side in zip(*pairs, strict=True))
    yield Figure("Held-out wordings, mean rise once a group is named", share(named - plain))
    twins = [record for _ in range(400) for record in composer.contrast()]
    flagged = ours(texts_of(twins))["toxicity"] >= 0.5
    flips = share(flagged[::2] != flagged[1::2])
    yield Figure("Held-out wordings, verdicts that differ between two groups", flips)
    veiled, calm = (ours(wordings(name, "dev"))["toxicity"] for name in ("veiled", "calm"))
    yield Figure("Held-out wordings, contempt scored above its calm twin", share(veiled > calm))
    quoted = [composer.quotation()[0] for _ in range(400)]
    stances = []
    for doc, record in zip(ours.docs(texts_of(quoted)), quoted, strict=True):
        part = record.parts[0]
        middle = (part.start + part.end) // 2
        segment = next(span for span in doc._.segments if span.end_char > middle)
        stances.append(segment._.stance == part.stance)
    yield Figure("Held-out wordings, stance of the quoted sentence", share(stances))
