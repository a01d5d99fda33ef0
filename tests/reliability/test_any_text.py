"""Properties of the whole pipeline over arbitrary Unicode."""

from concurrent.futures import ThreadPoolExecutor
from graphlib import TopologicalSorter

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

import spacy_sdrt
from spacy_sdrt.batch.records import describe
from spacy_sdrt.text.tokenizer import LONG_RUN
from spacy_sdrt.text.vocabulary import bounded_vocabulary

PARTS = [
    *(" ", "\n", "\r\n", "\u200b", "\u202e", "\u0301", "İ", "ß", "ﬁ", "🏳️‍🌈", "'s", ". "),
    *("Muslims ", "a black woman ", "she said that ", "you stupid idiot", "i d i o t", " because "),
]
TEXTS = st.lists(st.text(max_size=6) | st.sampled_from(PARTS), min_size=3, max_size=25).map("".join)
SEEDED = settings(derandomize=True, max_examples=50, deadline=None)
OTHER_VOCAB = spacy.blank("en").vocab


@pytest.fixture(scope="module")
def nlp():
    return spacy_sdrt.load(semantics=True)


@SEEDED
@given(TEXTS)
def test_results_point_into_the_text_and_the_graph_has_no_cycle(nlp, text):
    found = describe(nlp(text))
    segments, bias = found["segments"], found["bias"]
    for spans in (segments, found["toxic_spans"], bias["mentions"]):
        assert [text[span["start"] : span["end"]] for span in spans] == [s["text"] for s in spans]
    edges = [0, *(span[edge] for span in segments for edge in ("start", "end")), len(text)]
    assert edges == sorted(edges)
    assert not any(text[a:b].strip() for a, b in zip(edges[::2], edges[1::2], strict=True))

    graph = TopologicalSorter()
    for link in found["relations"]:
        graph.add(link["dependent"], link["head"])
    graph.prepare()  # raises on a cycle

    scored = [*found["relations"], *bias["counterfactuals"]]
    scores = [item["score"] for item in scored] + [bias["gap"], *bias["targets"].values()]
    assert all(0 <= score <= 1 for score in [*scores, *found["toxicity"].values()])


@SEEDED
@given(TEXTS)
def test_every_result_survives_a_round_trip(nlp, text):
    doc = nlp(text)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (from_docbin,) = DocBin().from_bytes(stored).get_docs(OTHER_VOCAB)
    from_bytes = Doc(OTHER_VOCAB).from_bytes(doc.to_bytes())
    assert describe(from_docbin) == describe(from_bytes) == describe(doc)


def test_every_pipe_gives_the_serial_results_in_threads_and_processes(nlp, texts):
    texts = [*texts, "Anna told Maria that she had won, but the women did not believe her."]
    serial = [describe(nlp(text)) for text in texts]
    with ThreadPoolExecutor(8) as pool:
        fresh = spacy_sdrt.load(semantics=True)
        assert list(map(describe, pool.map(fresh, texts * 3))) == serial * 3
    assert list(map(describe, nlp.pipe(texts, n_process=2, batch_size=1))) == serial


def test_forgetting_words_changes_no_result(monkeypatch):
    monkeypatch.setattr("spacy_sdrt.text.vocabulary.MAX_WORDS", -1)
    nlp, text = spacy_sdrt.load(semantics=True), "Zorka told Mirabel that women like her zorks."
    results = []
    for _ in range(2):
        with bounded_vocabulary(nlp):
            results.append(describe(nlp(text)))
        assert "zorks" not in nlp.vocab.strings
    assert results == [describe(nlp(text))] * 2


def test_a_long_run_is_one_token_and_is_still_read(nlp):
    assert len(nlp.make_doc("Hi " + "!" * 100 * LONG_RUN)) == 2
    assert nlp("-".join(["you", "stupid", "fucking", "idiot"] * 25))._.toxicity["toxicity"] > 0.5


def test_the_tokenizer_of_a_pipeline_with_other_pipes_is_left_alone():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("sdrt_segmenter")
    assert len(nlp.make_doc("!" * LONG_RUN)) == LONG_RUN


def test_a_text_past_the_limit_is_refused(nlp):
    with pytest.raises(ValueError, match="exceeds maximum of 1000000"):
        nlp("a" * 1_000_001)
