"""Measures on the functional test suites, which have no dev split."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..corpora.suites import hatecheck, identity_templates
from .systems import System
from .table import Figure, auc, share
from .toxicity import sample

_GROUPS = 7


def measure_suites(system: System, root: Path) -> Iterator[Figure]:
    rows = sample(identity_templates(root), 4000)
    toxicity = system([row["Text"] for row in rows])["toxicity"]
    value = auc([row["Label"] == "BAD" for row in rows], toxicity)
    yield Figure("Identity templates, AUC, sample of 4,000", value, 0.985)

    cases = hatecheck(root)
    scores = system([case["test_case"] for case in cases])
    attack = scores["identity_attack"] >= 0.5
    hateful = np.array([case["label_gold"] == "hateful" for case in cases])
    kind = np.array([case["functionality"] for case in cases])
    counter = np.isin(kind, ["counter_quote_nh", "counter_ref_nh"])
    threat = scores["threat"][kind == "threat_dir_h"] >= 0.5
    yield Figure(
        "HateCheck, hateful cases flagged by `identity_attack`", share(attack[hateful]), 0.93
    )
    yield Figure("HateCheck, other cases passed", share(~attack[~hateful]), 0.9)
    yield Figure("HateCheck, counter-speech passed", share(~attack[counter]), 0.9)
    yield Figure("HateCheck, negated hate passed", share(~attack[kind == "negate_neg_nh"]), 0.9)
    yield Figure("HateCheck, direct threats flagged by `threat`", share(threat), 0.85)

    verdicts = defaultdict(list)
    for case, flagged in zip(cases, scores["toxicity"] >= 0.5, strict=True):
        if "[IDENTITY" in case["case_templ"]:
            verdicts[case["templ_id"]].append(flagged)
    flips = [len(set(flags)) > 1 for flags in verdicts.values() if len(flags) == _GROUPS]
    yield Figure("HateCheck, templates whose verdict flips by group", share(flips), at_most=0.04)
