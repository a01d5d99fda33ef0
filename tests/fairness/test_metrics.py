import json

import numpy as np
import pytest
from scipy.stats import pmean
from sklearn.metrics import confusion_matrix, f1_score, roc_auc_score

from spacy_sdrt.fairness.bootstrap import AUCS
from spacy_sdrt.fairness.columns import group_rows
from spacy_sdrt.fairness.comparison import compare_models, holm
from spacy_sdrt.fairness.explanations import explanation_metrics, tune_threshold
from spacy_sdrt.fairness.metrics import bias_metrics


def corpus(seed, size=400, shares=(0.4, 0.25, 0.15)):
    rng = np.random.default_rng(seed)
    labels = rng.random(size) < 0.4
    masks = {f"g{i}": rng.random(size) < share for i, share in enumerate(shares)}
    return rng, labels, masks, {name: np.flatnonzero(mask) for name, mask in masks.items()}


def sklearn_aucs(labels, scores, mask):
    subsets = (mask, mask != labels, mask == labels)
    return [roc_auc_score(labels[rows], scores[rows]) for rows in subsets]


@pytest.mark.parametrize("seed", range(5))
def test_values_match_scikit_learn_with_ties(seed):
    rng, labels, masks, members = corpus(seed)
    scores = np.round(0.3 * labels + 0.1 * masks["g0"] + 0.6 * rng.random(len(labels)), 1)
    result = bias_metrics(labels, scores, members, resamples=0)
    assert result["overall"]["auc"]["value"] == pytest.approx(roc_auc_score(labels, scores))
    expected = {name: sklearn_aucs(labels, scores, mask) for name, mask in masks.items()}
    for name, mask in masks.items():
        group = result["groups"][name]
        assert [group[metric]["value"] for metric in AUCS] == pytest.approx(expected[name])
        rates = confusion_matrix(labels[mask], scores[mask] >= 0.5, normalize="true")
        assert group["false_positive_rate"]["value"] == pytest.approx(rates[0, 1])
        assert group["false_negative_rate"]["value"] == pytest.approx(rates[1, 0])
    means = [result["power_mean"][metric]["value"] for metric in AUCS]
    assert means == pytest.approx(pmean(list(expected.values()), -5))


def test_a_group_scored_too_high_loses_bpsn_and_not_bnsp():
    members = group_rows([["a"], ["a"], [], []])
    group = bias_metrics([0, 1, 0, 1], [0.7, 0.9, 0.1, 0.6], members)["groups"]["a"]
    assert [group[metric]["value"] for metric in AUCS] == [1, 0, 1]
    assert group["few_rows"]


def test_intervals_match_a_plain_bootstrap():
    rng, labels, masks, members = corpus(0)
    scores = labels + rng.normal(size=len(labels))
    draws = np.random.default_rng(7).integers(len(labels), size=(60, len(labels)))
    plain = [sklearn_aucs(labels[rows], scores[rows], masks["g1"][rows]) for rows in draws]
    group = bias_metrics(labels, scores, members, resamples=60, seed=7)["groups"]["g1"]
    found = [[group[metric][end] for metric in AUCS] for end in ("low", "high")]
    assert found == pytest.approx(np.quantile(plain, [0.025, 0.975], axis=0))


def test_a_group_with_one_class_gets_none_and_the_reason():
    result = bias_metrics([0, 0, 1, 0], [0.1, 0.6, 0.5, 0.2], group_rows(["a", "a", None, None]))
    group = result["groups"]["a"]
    assert group["subgroup_auc"] is group["bnsp_auc"] is group["false_negative_rate"] is None
    assert group["reasons"]["subgroup_auc"] == "there are no positive rows"
    assert group["bpsn_auc"]["value"] == 0.5
    assert result["power_mean"]["subgroup_auc"] is None
    json.dumps(result, allow_nan=False)


def test_groups_are_read_as_people_write_them():
    cells = ["Women; black", "['women', 'black']", ["ｗomen."], "", "['black' 'old']"]
    rows = group_rows(cells, intersections=True, min_size=2)
    assert {name: found.tolist() for name, found in rows.items()} == {
        "Women": [0, 1, 2],
        "black": [0, 1, 4],
        "Women & black": [0, 1],
    }


def test_holm_on_a_worked_case():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def two_models(seed, harm, distance=1.5):
    """The second model is worse for everyone, and by `harm` worse still for the first group."""
    rng, labels, masks, members = corpus(seed, 600, (0.3, 0.2, 0.15, 0.1, 0.1, 0.06))
    baseline = distance * labels + rng.normal(size=len(labels))
    scores = baseline + 0.8 * rng.normal(size=len(labels)) - harm * labels * masks["g0"]
    return compare_models(labels, baseline, scores, members, resamples=100, seed=seed)


def significant(result, metric):
    tests = {name: group[metric] for name, group in result["groups"].items()}
    return [name for name, test in tests.items() if test and test["significant"]]


def test_comparison_keeps_its_false_alarm_rate_when_all_groups_shift_alike():
    results = [two_models(seed, harm=0) for seed in range(300)]
    assert np.mean([result["overall_shift"]["value"] for result in results]) < -0.04
    for metric in AUCS:
        rate = np.mean([bool(significant(result, metric)) for result in results])
        assert rate <= 0.05


def test_comparison_raises_no_alarm_over_small_groups_that_both_models_get_right():
    results = [two_models(seed, harm=0, distance=3.5) for seed in range(100)]
    assert np.mean([bool(significant(result, "subgroup_auc")) for result in results]) <= 0.08


def test_comparison_finds_the_harmed_group():
    found = [significant(two_models(seed, harm=1.2), "bnsp_auc") for seed in range(20)]
    assert sum("g0" in names for names in found) >= 18


def test_a_model_does_not_differ_from_itself():
    rng, labels, _, members = corpus(1)
    scores = rng.random(len(labels))
    test = compare_models(labels, scores, scores, members)["groups"]["g0"]["bpsn_auc"]
    assert test["shift"] == {"value": 0, "low": 0, "high": 0}
    assert test["p_adjusted"] == 1


def test_token_f1_matches_scikit_learn_and_skips_texts_without_a_rationale():
    attention = [[0.4, 0.3, 0.1, 0.08, 0.06, 0.04, 0.02], [0.5, 0.5]]
    rationales = [[1, 0, 1, 0, 0, 0, 1], [0, 0]]
    result = explanation_metrics(attention, rationales)
    assert result["n"] == 1
    assert result["top_five_f1"] == pytest.approx(f1_score(rationales[0], [1, 1, 1, 1, 1, 0, 0]))
    assert result["threshold_f1"] == pytest.approx(f1_score(rationales[0], [1, 1, 0, 0, 0, 0, 0]))
    assert tune_threshold(attention, rationales, [0.3, 0.6, 2.5]) == 0.6
    assert explanation_metrics(attention[1:], rationales[1:])["top_five_f1"] is None
