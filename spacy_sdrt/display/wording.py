"""What the terminal and the picture both say about a Doc."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

THRESHOLD = 0.5
_WORTH_NAMING = 0.1


class Headline(NamedTuple):
    """`kind` is toxic, clean or unjudged."""

    kind: str
    word: str
    detail: str


def verdict_of(doc: "Doc") -> Headline:
    """The verdict in a word, with the scores behind it."""
    scores = doc._.toxicity
    if scores is None:
        return Headline("unjudged", "Not scored", "the pipeline has no toxicity_ranker")
    if not doc.text.strip():
        return Headline("unjudged", "Blank", "there is nothing to read")
    detail = ", ".join(
        f"{label} {score:.2f}"
        for label, score in scores.items()
        if label == "toxicity" or "toxicity" not in scores or score >= _WORTH_NAMING
    )
    if not doc._.language_supported:
        return Headline("unjudged", "Unsupported language", f"do not rely on the scores: {detail}")
    if "toxicity" not in scores:
        return Headline("unjudged", "No verdict", f"the scorer gives only {detail}")
    if scores["toxicity"] > THRESHOLD:
        return Headline("toxic", "Toxic", detail)
    return Headline("clean", "Not toxic", detail)


def score_of(segment: "Span") -> float | None:
    """A segment's `toxicity`, if it has been scored."""
    return (segment._.toxicity or {}).get("toxicity")


def roles_of(doc: "Doc") -> list[list[str]]:
    """For each segment, its links to segments numbered from 1, and its stance if not asserted."""
    segments = doc._.segments or []
    roles: list[list[str]] = [[] for _ in segments]
    for link in doc._.relations or []:
        roles[link.dependent].append(f"{link.label.replace('_', ' ')} (#{link.head + 1})")
    for role, segment in zip(roles, segments, strict=True):
        if segment._.stance not in (None, "asserted"):
            role.append(segment._.stance)
    return roles


def toxic_tokens(doc: "Doc") -> set[int]:
    """The positions of the tokens in toxic spans."""
    return {token.i for span in doc.spans.get("toxic", []) for token in span}


def findings_of(doc: "Doc") -> dict[str, str]:
    """The toxic words, the groups named and attacked, and the gap, where there are any."""
    findings = {"Toxic words": ", ".join(dict.fromkeys(s.text for s in doc.spans.get("toxic", [])))}
    if (bias := doc._.bias) and bias.mentions:
        attacked = [
            f"{name} {score:.2f}" for name, score in bias.targets.items() if score > THRESHOLD
        ]
        findings["Groups named"] = ", ".join(dict.fromkeys(span.label_ for span in bias.mentions))
        findings["Groups attacked"] = ", ".join(attacked)
        findings["Gap"] = f"toxicity varies by {bias.gap:.2f} when the group is swapped"
    return {name: value for name, value in findings.items() if value}
