import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import spacy_sdrt


def results(doc):
    return {
        "segments": [(s.start, s.end, s._.toxicity, s._.stance) for s in doc._.segments],
        "relations": [(*link[:3], pytest.approx(link.score, abs=1e-4)) for link in doc._.relations],
        "attention": doc._.attention,
        "toxicity": doc._.toxicity,
        "toxic": [span.text for span in doc.spans["toxic"]],
        "bias": doc._.bias.to_dict(),
    }


@pytest.fixture(scope="module")
def serial(nlp, texts):
    return [results(nlp(text)) for text in texts]


def test_batch_and_order_change_nothing(nlp, texts, serial):
    assert [results(doc) for doc in nlp.pipe(texts[::-1], batch_size=4)] == serial[::-1]


def test_threads_on_a_fresh_pipeline(texts, serial):
    with ThreadPoolExecutor(8) as pool:
        assert list(map(results, pool.map(spacy_sdrt.load(), texts * 6))) == serial * 6


def test_two_processes_after_a_call_in_the_parent(nlp, texts, serial):
    list(nlp.pipe(texts))
    assert [results(doc) for doc in nlp.pipe(texts, n_process=2, batch_size=2)] == serial


def test_docs_survive_bytes_and_docbin(nlp, texts, serial):
    docs, vocab = list(nlp.pipe(texts)), spacy.blank("en").vocab
    assert [results(Doc(vocab).from_bytes(doc.to_bytes())) for doc in docs] == serial
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    assert [results(doc) for doc in DocBin().from_bytes(stored).get_docs(vocab)] == serial


def test_a_pipeline_saved_before_its_first_call_is_whole(tmp_path, texts, serial, monkeypatch):
    spacy_sdrt.load().to_disk(tmp_path)
    monkeypatch.setattr("spacy_sdrt.layers.shim.SHIPPED", tmp_path / "gone")
    assert [results(doc) for doc in spacy.load(tmp_path).pipe(texts)] == serial

    weights = tmp_path / "toxicity_ranker" / "model"
    weights.write_bytes(weights.read_bytes()[:-1000])
    with pytest.raises(ValueError, match="Cannot read the weights in .*toxicity_ranker"):
        spacy.load(tmp_path)


def test_a_pipeline_survives_pickling(nlp, texts, serial):
    assert [results(doc) for doc in pickle.loads(pickle.dumps(nlp)).pipe(texts)] == serial


def test_it_leaves_other_pipes_annotations_alone(texts):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "THING", "pattern": "bridge"}])
    before = nlp(texts[3]).to_json()
    for pipe in ("sdrt_segmenter", "toxicity_ranker", "bias_auditor"):
        nlp.add_pipe(pipe)
    after = nlp(texts[3]).to_json()
    assert before == {key: after[key] for key in before}
    assert not any(nlp.analyze_pipes()["problems"].values())
