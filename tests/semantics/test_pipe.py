import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import spacy_sdrt


@pytest.fixture(scope="module")
def read():
    return spacy_sdrt.load(bias=False, semantics=True)


def results(doc):
    return {
        "drs": doc._.drs.to_dict(),
        "drawn": str(doc._.drs),
        "predicates": [predicate.to_dict() for predicate in doc._.predicates],
        "readings": [[(r.probability, tree(r)) for r in each] for each in doc._.readings],
        "mentions": doc._.mentions,
        "antecedents": {i: span and span.text for i, span in doc._.antecedents.items()},
    }


def tree(reading):
    return " ".join(f"{token}:{label}:{head}" for token, head, label in reading.dependencies)


@pytest.fixture(scope="module")
def sample(texts):
    return [*texts[:5], "If a farmer owns a donkey, he feeds it. " * 25]


@pytest.fixture(scope="module")
def serial(read, sample):
    return [results(read(text)) for text in sample]


def test_roles(read):
    doc = read("Yesterday, the girl ate an apple in the garden.")
    (ate,) = [predicate for predicate in doc._.predicates if predicate.lemma == "eat"]
    assert {argument.role: argument.span.text for argument in ate.arguments} == {
        "time": "Yesterday",
        "agent": "the girl",
        "patient": "an apple",
        "location": "in the garden",
    }


def test_sentences_are_found_and_parsed(read):
    first, second = read("Dogs chase cats. She is happy.")._.readings
    assert tree(first[0]) == "Dogs:nsubj:chase chase:root:chase cats:obj:chase .:punct:chase"
    assert tree(second[0]) == "She:nsubj:happy is:cop:happy happy:root:happy .:punct:happy"


def test_an_ambiguous_sentence_has_ranked_readings(read):
    text = "I saw the man with a telescope on the hill near the house of a friend in the morning."
    (readings,) = read(text)._.readings
    chances = [reading.probability for reading in readings]
    assert len(set(map(tree, readings))) == len(readings) > 1
    assert chances == sorted(chances, reverse=True) and sum(chances) == pytest.approx(1)


WORDS = "Tom , Anna and Maria are not happy with the cats of Rome"
TAGS = "NNP , NNP CC NNP VBP RB JJ IN DT NNS IN NNP"
UD = (
    [7, 0, 0, 4, 0, 7, 7, 7, 10, 10, 7, 12, 10],
    "nsubj punct conj cc conj cop advmod root case det obl case nmod",
)
CLEARNLP = (
    [5, 0, 0, 2, 2, 5, 5, 5, 7, 10, 8, 10, 11],
    "nsubj punct conj cc conj ROOT neg acomp prep det pobj prep pobj",
)


@pytest.mark.parametrize("parse", [UD, CLEARNLP], ids=["ud", "clearnlp"])
def test_a_given_parse_is_used_and_left_alone(read, parse):
    doc = Doc(read.vocab, WORDS.split(), tags=TAGS.split(), heads=parse[0], deps=parse[1].split())
    before = doc.to_json()["tokens"]
    ((reading,),) = read(doc)._.readings
    assert [link.head.i for link in reading.dependencies] == UD[0]
    assert [link.label for link in reading.dependencies] == UD[1].split()
    assert doc.to_json()["tokens"] == before


def test_a_given_parse_wins_over_our_own(read):
    doc = Doc(read.vocab, ["Dogs", "chase", "cats"], heads=[1, 1, 1], deps=["obj", "ROOT", "nsubj"])
    assert tree(read(doc)._.readings[0][0]) == "Dogs:obj:chase chase:root:chase cats:nsubj:chase"


def test_given_sentences_are_kept_and_no_token_is_written_to(read):
    doc = Doc(read.vocab, ["It", "rains", ".", "We", "stay", "."], sent_starts=[True] + [False] * 5)
    before = doc.to_json()["tokens"]
    assert len(read(doc)._.readings) == 1 and doc.to_json()["tokens"] == before


def test_each_speaker_has_their_own_i(read):
    doc = spacy_sdrt.dialogue(read, [("Anna", "I won."), ("Tom", "I lost."), ("Anna", "I know.")])
    selves = [[span.text for span in each.mentions].count("I") for each in doc._.drs.referents]
    assert [count for count in selves if count] == [2, 1]


def test_without_segments_it_names_the_pipe_to_add():
    nlp = spacy.blank("en")
    assert nlp("It rains.")._.drs is None
    nlp.add_pipe("sdrt_semantics")
    with pytest.raises(ValueError, match=r'add_pipe\("sdrt_segmenter"'):
        nlp("It rains.")


def test_batches_and_processes_change_nothing(read, sample, serial):
    assert list(map(results, read.pipe(sample[::-1], batch_size=4))) == serial[::-1]
    assert list(map(results, read.pipe(sample, n_process=2, batch_size=2))) == serial


def test_docs_survive_bytes_and_docbin(read, sample, serial):
    docs, vocab = list(read.pipe(sample)), spacy.blank("en").vocab
    assert [results(Doc(vocab).from_bytes(doc.to_bytes())) for doc in docs] == serial
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    assert [results(doc) for doc in DocBin().from_bytes(stored).get_docs(vocab)] == serial


def test_a_saved_or_pickled_pipeline_is_whole(read, sample, serial, tmp_path, monkeypatch):
    spacy_sdrt.load(bias=False, semantics=True).to_disk(tmp_path)
    monkeypatch.setattr("spacy_sdrt.layers.shim.SHIPPED", tmp_path / "gone")
    loaded = spacy_sdrt.load(tmp_path, bias=False, semantics=True)
    assert loaded.pipe_names == read.pipe_names
    assert list(map(results, loaded.pipe(sample))) == serial
    assert list(map(results, pickle.loads(pickle.dumps(loaded)).pipe(sample))) == serial


def test_training_the_pipeline_leaves_this_pipe_alone(read, sample, serial):
    example = Example.from_dict(read.make_doc(sample[0]), {})
    read.update([example], exclude=["sdrt_segmenter", "toxicity_ranker"])
    assert results(read(sample[0])) == serial[0]
