import pytest

from spacy_sdrt import Detoxify

# The keys of Detoxify("original").predict, in its order.
KEYS = ["toxicity", "severe_toxicity", "obscene", "threat", "insult", "identity_attack"]


def test_predict_has_detoxifys_shape(nlp):
    model, texts = Detoxify("original", device="cpu"), ["You stupid idiot.", "Thank you."]
    one, both = model.predict(texts[0]), model.predict(texts)
    assert list(one) == list(both) == model.class_names == KEYS
    assert one == pytest.approx(nlp(texts[0])._.toxicity, abs=1e-3)
    assert both["toxicity"][0] > 0.5 > both["toxicity"][1]
    assert model.predict([]) == {key: [] for key in KEYS}


def test_other_languages_are_refused():
    with pytest.raises(ValueError, match="English only"):
        Detoxify("multilingual")
