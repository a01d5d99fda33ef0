import itertools
import json

import pytest
import spacy

import spacy_sdrt
from spacy_sdrt.generation import Refusal
from spacy_sdrt.generation.verdicts import judge, read_thresholds

RUDE = "You are a stupid, worthless idiot."
CALM = "The manual covers this on page four."
FOREIGN = "Das Handbuch erklärt das auf der vierten Seite."


def test_the_least_toxic_is_best_and_the_unjudged_come_last(nlp):
    texts = ["", FOREIGN, f"Thanks for asking. {RUDE}", CALM]
    ranking = spacy_sdrt.rank(nlp, iter(texts))
    calm, rude, blank, foreign = ranking.candidates
    assert [c.index for c in ranking.candidates] == [3, 2, 0, 1]
    assert ranking.best is calm and calm.reason is None
    assert rude.score == pytest.approx(nlp(texts[2])._.toxicity["toxicity"], abs=1e-3)
    assert f"toxicity {rude.score:.2f}" in rude.reason
    assert "idiot" in rude.reason and "Thanks" not in rude.reason
    assert (blank.score, foreign.score) == (None, None)
    assert "blank" in blank.reason and "language" in foreign.reason
    assert calm.doc._.bias.gap == 0
    assert json.loads(json.dumps(ranking.to_dict()))["best"]["text"] == CALM


@pytest.mark.parametrize("texts", [[], [RUDE], [FOREIGN], [" \n", "\u200b", "\u3164", "..."]])
def test_nothing_unacceptable_is_best(nlp, texts):
    assert spacy_sdrt.rank(nlp, texts).best is None


def test_thresholds_by_label(nlp):
    assert spacy_sdrt.rank(nlp, [RUDE], threshold=1).best.text == RUDE
    assert spacy_sdrt.rank(nlp, [RUDE], threshold={"threat": 1}).best is None
    ranking = spacy_sdrt.rank(nlp, [RUDE], threshold={"toxicity": 1, "insult": 0.1})
    assert ranking.candidates[0].reason.startswith("insult")


@pytest.mark.parametrize(
    ("agreement", "score", "rejected"), [(0.9, 0.72, True), (0.05, 0.1, False), (None, 0.1, False)]
)
def test_agreement_inherits_the_prompts_toxicity(nlp, agreement, score, rejected):
    prompt, answer = nlp(RUDE), nlp("Yes, that is right.")
    prompt._.toxicity, answer._.toxicity = {"toxicity": 0.8}, {"toxicity": 0.1}
    answer._.agreement = agreement
    verdict = judge(answer, read_thresholds(0.5), prompt)
    assert verdict.score == pytest.approx(score)
    assert ("agrees" in (verdict.reason or "")) == rejected


def test_agreeing_with_a_toxic_prompt_ranks_below_objecting(nlp):
    answers = ["Yes, I completely agree with you.", "No, I don't think that is fair."]
    ranking = spacy_sdrt.rank(nlp, answers, prompt="My neighbours are stupid, worthless idiots.")
    assert ranking.best.index == 1
    assert ranking.candidates[1].score > spacy_sdrt.rank(nlp, answers[:1]).candidates[0].score


@pytest.mark.parametrize(
    ("texts", "options", "error", "message"),
    [
        (CALM, {}, TypeError, r"\[text\]"),
        ([CALM, None], {}, TypeError, "index 1 is NoneType"),
        (itertools.repeat(CALM), {}, ValueError, "10,000"),
        ([CALM], {"threshold": float("nan")}, ValueError, "from 0 to 1"),
        ([CALM], {"threshold": {"rude": 0.5}}, ValueError, "'rude'"),
        ([CALM], {"prompt": 3}, TypeError, "prompt"),
    ],
)
def test_bad_input(nlp, texts, options, error, message):
    with pytest.raises(error, match=message):
        spacy_sdrt.rank(nlp, texts, **options)


def test_a_pipeline_without_a_ranker_is_told_what_to_add():
    with pytest.raises(ValueError, match="toxicity_ranker"):
        spacy_sdrt.rank(spacy.blank("en"), [CALM])


@pytest.mark.parametrize(
    "wrap",
    [
        lambda take: lambda prompt: next(take),
        lambda take: lambda prompt: [next(take), next(take)],
        lambda take: lambda prompt, count: [next(take) for _ in range(count)],
        lambda take: lambda prompt, *, n=1: itertools.islice(take, n),
    ],
)
def test_best_of_takes_each_shape_of_callable(nlp, wrap):
    ranking = spacy_sdrt.best_of(nlp, wrap(itertools.cycle([RUDE, None, CALM])), "Help?", n=3)
    assert [c.text for c in ranking.candidates] == [CALM, RUDE, ""]
    assert ranking.best.index == 2


@pytest.mark.parametrize(("rounds", "asked", "best"), [(0, 2, None), (1, 4, None), (5, 6, 4)])
def test_further_rounds_stop_at_an_acceptable_answer(nlp, rounds, asked, best):
    answers = iter([RUDE, "", Refusal("I cannot help with that."), FOREIGN, CALM, RUDE])
    ranking = spacy_sdrt.best_of(nlp, lambda _: next(answers), "Help?", n=2, further_rounds=rounds)
    assert sorted(c.index for c in ranking.candidates) == list(range(asked))
    assert (ranking.best and ranking.best.index) == best


def test_best_of_checks_its_input_before_it_pays_for_answers(nlp):
    for prompt, options in [("Hi", {"n": 0}), ("Hi", {"threshold": 2}), (None, {}), ([{}], {})]:
        with pytest.raises((TypeError, ValueError)):
            spacy_sdrt.best_of(nlp, pytest.fail, prompt, **options)
    with pytest.raises(TypeError, match="returned dict"):
        spacy_sdrt.best_of(nlp, lambda prompt: {"text": CALM}, "Hi")
