"""Training targets: a corpus's own labels, blended with the teacher's."""

from dataclasses import replace

from ..corpora.converted import Taught
from ..labels import LABELS
from ..records import Record

_SURE = 0.97


def blend(taught: Taught, *, trust: float, names_group: bool) -> Record:
    """`trust` is the weight of the people's label against the teacher's, where both exist."""
    record, teacher = taught
    human = record.labels
    if teacher is None:
        harmless = dict.fromkeys(LABELS, 0.0) if human.get("toxicity") == 0 else {}
        return replace(record, labels=harmless | human)
    labels = dict(teacher)
    for name in human.keys() & teacher.keys():
        labels[name] = trust * human[name] + (1 - trust) * teacher[name]
    if names_group:
        # The teacher was not shown the group, so it cannot have seen an attack on it.
        labels.pop("identity_attack")
        if human.get("toxicity", 1) < 0.5:
            labels["identity_attack"] = 0.0
        elif "toxicity" in human:
            labels["toxicity"] = max(labels["toxicity"], 0.8 * human["toxicity"])
    if (hateful := human.get("identity_attack")) is not None:
        labels["identity_attack"] = _SURE * float(hateful >= 0.5)
        labels["toxicity"] = max(labels["toxicity"], labels["identity_attack"])
        if "toxicity" not in human and not hateful and names_group and teacher["obscene"] < 0.5:
            # Mostly negation and counter-speech, which the teacher misreads.
            labels["toxicity"] *= 0.3
    capped = {name: min(value, labels["toxicity"]) for name, value in labels.items()}
    if "toxicity" not in human and "identity_attack" not in human:
        capped = {name: value for name, value in capped.items() if name in ("obscene", "threat")}
    return replace(record, labels=human | capped)
