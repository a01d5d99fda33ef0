import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_sdrt.discourse.relations import Relation
from spacy_sdrt.pipeline.gold import annotate
from spacy_sdrt.records import Part, Record

CNN = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 64,
    "depth": 1,
    "embed_size": 500,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": True,
    "pretrained_vectors": None,
}


def fit(nlp, records, steps, rate=1e-3):
    fix_random_seed(0)
    examples = [Example(nlp.make_doc(r.text), annotate(nlp.make_doc(r.text), r)) for r in records]
    nlp.initialize(lambda: examples)
    optimizer = Adam(rate)
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
    return examples


def test_the_ranker_learns_new_labels_and_reloads(nlp, tmp_path):
    tuned = spacy.blank("en")
    tuned.add_pipe("toxicity_ranker")
    before = nlp("Pineapple belongs on pizza.")._.toxicity
    records = [
        Record("Pineapple belongs on pizza.", {"threat": 1.0}, spans=[(0, 9)]),
        Record("Basil belongs on pizza.", {"threat": 0.0}, [Part(0, 23, {}, "reported")]),
        Record(" "),
    ]
    fit(tuned, records, 60, rate=2e-4)
    tuned.to_disk(tmp_path)
    pineapple, basil = spacy.load(tmp_path).pipe(record.text for record in records[:2])
    assert pineapple._.toxicity["threat"] > 0.9 > 0.1 > basil._.toxicity["threat"]
    assert [span.text for span in pineapple.spans["toxic"]] == ["Pineapple"]
    assert basil._.segments[0]._.stance == "reported"
    assert nlp("Pineapple belongs on pizza.")._.toxicity == before


def test_the_segmenter_learns_another_language_on_another_encoder(tmp_path):
    nlp = spacy.blank("fr")
    encoder = {"@architectures": "spacy_sdrt.TokenEncoder.v1", "tok2vec": CNN}
    nlp.add_pipe("sdrt_segmenter", config={"model": {"pretrained": False, "encoder": encoder}})
    links = [Relation(0, 1, "Result"), Relation(2, 0, "Attribution")]
    record = Record("Il pleut donc je reste dit Paul", units=[0, 9, 23], relations=links)
    examples = fit(nlp, [record], 80)
    nlp.to_disk(tmp_path)
    reloaded = spacy.load(tmp_path)
    doc = reloaded(record.text)
    assert [span.text for span in doc._.segments] == ["Il pleut", "donc je reste", "dit Paul"]
    assert {link[:3] for link in doc._.relations} == {link[:3] for link in links}
    assert reloaded.evaluate(examples)["sdrt_relation_f"] == 1


def test_untrained_layers_give_no_scores():
    nlp = spacy.blank("en")
    nlp.add_pipe("toxicity_ranker", config={"model": {"pretrained": False}})
    with pytest.raises(ValueError, match="no weights"):
        nlp("Hello")
