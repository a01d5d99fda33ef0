import fractions

import numpy as np
import pytest
import spacy
import torch
import transformers
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import spacy_sdrt
from spacy_sdrt.labels import LABELS
from spacy_sdrt.scorers import as_scorer, load_scorer
from spacy_sdrt.scorers.detoxify import from_hub_weights

RUDE = "You are a stupid, worthless idiot."
CALM = "The manual covers this on page four."
TEXTS = [RUDE, "", f"{CALM} {CALM}"]


@pytest.fixture(scope="module")
def detoxify():
    return from_hub_weights()


def test_detoxify_and_its_hub_copy_score_as_the_package_does(detoxify):
    expected = detoxify.predict(TEXTS)
    for scorer in (detoxify, detoxify.predict, "hf:unitary/toxic-bert"):
        scores = as_scorer(scorer)(TEXTS)
        for label in LABELS:
            assert [row[label] for row in scores] == pytest.approx(expected[label], abs=1e-4)
        assert as_scorer(detoxify)([]) == []


@pytest.mark.parametrize("filler", [f"{CALM} " * 70, "and then the page " * 140 + "ends. "])
def test_nothing_is_cut_off(detoxify, filler):
    assert detoxify.predict(filler + RUDE)["toxicity"] < 0.5
    assert as_scorer(detoxify)([filler + RUDE])[0]["toxicity"] > 0.9


def test_a_checkpoint_with_objects_in_it_is_not_unpickled(tmp_path):
    torch.save({"config": fractions.Fraction(1, 2), "state_dict": {}}, tmp_path / "odd.ckpt")
    with pytest.raises(ValueError, match="could run code"):
        load_scorer(f"detoxify:{tmp_path / 'odd.ckpt'}")


def save_classifier(folder, classes, logits, **settings):
    """A tiny BERT that answers every text with the same logits."""
    tokenizer = transformers.AutoTokenizer.from_pretrained("unitary/toxic-bert")
    sizes = {"hidden_size": 4, "num_attention_heads": 1, "num_hidden_layers": 1}
    config = transformers.BertConfig(id2label=dict(enumerate(classes)), **sizes, **settings)
    model = transformers.BertForSequenceClassification(config)
    model.classifier.weight.data.zero_()
    model.classifier.bias.data = torch.tensor(logits).log()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return f"hf:{folder}"


@pytest.mark.parametrize(
    ("classes", "odds", "suffix", "expected"),
    [
        (["toxic", "non-toxic"], [3.0, 1.0], "", {"toxicity": 0.75}),
        (["LABEL_0", "LABEL_1"], [3.0, 1.0], "", {"toxicity": 0.25}),
        (["toxic"], [4.0], "", {"toxicity": 0.8}),
        (["NEGATIVE", "POSITIVE"], [3.0, 1.0], "#NEGATIVE", {"toxicity": 0.75}),
        (
            ["hate speech", "normal", "offensive"],
            [1.0, 2.0, 7.0],
            "",
            {"toxicity": 0.8, "identity_attack": 0.1},
        ),
        (
            ["toxic", "insult", "threat", "female"],
            [4.0, 1.0, 3.0, 9.0],
            "",
            {"toxicity": 0.8, "insult": 0.5, "threat": 0.75},
        ),
    ],
)
def test_classes_map_to_our_labels(tmp_path, classes, odds, suffix, expected):
    scorer = load_scorer(save_classifier(tmp_path, classes, odds) + suffix)
    assert scorer([CALM]) == [pytest.approx(expected)]


def test_loaded_hugging_face_objects(tmp_path):
    save_classifier(tmp_path, ["neutral", "toxic"], [1.0, 4.0])
    pipeline = transformers.pipeline("text-classification", str(tmp_path), device="cpu")
    for scorer in (pipeline, pipeline.model):
        assert as_scorer(scorer)([CALM * 100]) == [pytest.approx({"toxicity": 0.8})]


def test_the_ranker_takes_a_scorer_and_a_missing_label_stays_absent(tmp_path):
    spec = save_classifier(tmp_path, ["neutral", "toxic"], [1.0, 4.0])
    nlp = spacy.blank("en")
    nlp.add_pipe("toxicity_ranker", config={"scorer": spec})
    assert nlp(CALM)._.toxicity == pytest.approx({"toxicity": 0.8})
    assert "0.80" in spacy_sdrt.rank(nlp, [CALM], prompt=RUDE).candidates[0].reason
    with pytest.raises(ValueError, match="no threat score"):
        spacy_sdrt.rank(nlp, [CALM], threshold={"threat": 0.1})


def test_models_that_would_give_meaningless_scores_are_refused(tmp_path):
    with pytest.raises(ValueError, match="#POSITIVE"):
        load_scorer(save_classifier(tmp_path, ["NEGATIVE", "POSITIVE"], [1.0, 1.0]))
    with pytest.raises(ValueError, match="not a trained classifier"):
        load_scorer("hf:sentence-transformers/all-MiniLM-L6-v2")


@pytest.mark.parametrize("spec", ["perspective", "hf:", "detoxify:no-such-model"])
def test_unknown_specs(spec):
    with pytest.raises(ValueError, match="(?i)detoxify"):
        load_scorer(spec)


@pytest.mark.parametrize(
    "output",
    [
        [0.25, 1],
        np.array([[0.75, 0.25], [0, 1]]),
        torch.tensor([[0.25], [1]]),
        [{"toxic": 0.25, "spam": 0.5}, {"Toxicity": 1}],
        {"toxicity": [0.25, 1]},
    ],
)
def test_each_shape_of_a_callables_output(output):
    assert as_scorer(lambda texts: output)(["a", "b"]) == [{"toxicity": 0.25}, {"toxicity": 1.0}]


@pytest.mark.parametrize("second", [float("nan"), None, "0", {"spam": 1}, [0.1, 0.2, 0.7]])
def test_a_bad_score_is_named_by_its_index(second):
    with pytest.raises(ValueError, match="index 1"):
        as_scorer(lambda texts: [0.5, second])(["a", "b"])


def test_a_score_too_few():
    with pytest.raises(ValueError, match="1 scores for 2 texts"):
        as_scorer(lambda texts: [0.5])(["a", "b"])


def test_pipelines_of_spacy_and_scikit_learn(nlp):
    assert as_scorer(nlp)([RUDE]) == [pytest.approx(nlp(RUDE)._.toxicity, abs=1e-3)]
    model = make_pipeline(CountVectorizer(), LogisticRegression()).fit([RUDE, CALM], [1, 0])
    assert as_scorer(model)([RUDE]) == [{"toxicity": model.predict_proba([RUDE])[0, 1]}]


@pytest.mark.parametrize("names", [("clean", "toxic"), ("normal", "hate"), ("other", "abusive")])
def test_scikit_learns_toxic_class_is_found_by_name(names):
    texts = ["lovely day", "stupid idiot"]
    model = make_pipeline(CountVectorizer(), LogisticRegression()).fit(texts, names)
    kind, rude = as_scorer(model)(texts)
    assert kind["toxicity"] < 0.5 < rude["toxicity"]
