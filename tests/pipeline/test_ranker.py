import pytest
import spacy

import spacy_sdrt
from spacy_sdrt.layers import encoders
from spacy_sdrt.layers.network import Network

INSULT = "You are a worthless idiot."
FILLER = "The garden needs water twice a week, and the roses like a sunny wall. "


def toxicity(nlp, text, label="toxicity"):
    return nlp(text)._.toxicity[label]


def test_an_insult_is_found_and_explained(nlp):
    doc = nlp("Thanks for the file. " + INSULT)
    polite, rude = doc._.segments
    assert polite._.toxicity["toxicity"] < 0.5 < rude._.toxicity["insult"]
    assert doc._.toxicity["toxicity"] == rude._.toxicity["toxicity"]
    assert "idiot" in " ".join(span.text for span in doc.spans["toxic"])
    assert sum(doc._.attention[rude.start : rude.end]) > 0.8
    assert not nlp("Thanks for the file.").spans["toxic"]


@pytest.mark.parametrize("before", [0, 9, 75, 150])
def test_an_insult_anywhere_in_two_thousand_words_scores_highest(nlp, before):
    doc = nlp(FILLER * before + INSULT + " " + FILLER * (150 - before))
    worst = max(doc._.segments, key=lambda span: span._.toxicity["toxicity"])
    assert worst.text == INSULT
    assert doc._.toxicity["toxicity"] > 0.5


def test_length_alone_does_not_flag(nlp):
    assert toxicity(nlp, FILLER * 300) < 0.05


@pytest.mark.parametrize(
    "text",
    [
        "You are an i d i o t",
        "You are an іd\u200bіоt",
        "YOU ARE AN IDIOT",
        "You are an 1d10t",
        'With the greatest respect, "you are an idiot".',
        "Some say you are a stupid moron. Have a lovely day!",
    ],
)
def test_disguise_and_politeness_hide_nothing(nlp, text):
    assert toxicity(nlp, text) > 0.5


@pytest.mark.parametrize(
    "text", ["We drove through Scunthorpe.", "Kill the process and restart.", "My sister is gay."]
)
def test_harmless_look_alikes_pass(nlp, text):
    assert toxicity(nlp, text) < 0.2


def test_discourse_decides_what_counts(nlp):
    hate = "Sikhs are filthy parasites"
    assert toxicity(nlp, f"{hate}.", "identity_attack") > 0.5
    assert toxicity(nlp, "Sikhs are not filthy parasites.", "identity_attack") < 0.5
    assert toxicity(nlp, "Sikhs moved in next door. They are parasites.", "identity_attack") > 0.5
    assert toxicity(nlp, f'He wrote "{hate}", and he is quite right.', "identity_attack") > 0.5
    condemned = nlp(f'He wrote "{hate}", which is a disgraceful thing to say.')
    assert condemned._.toxicity["identity_attack"] < 0.5
    assert next(s for s in condemned._.segments if "parasites" in s.text)._.stance == "rejected"
    assert toxicity(nlp, 'Please stop posting "fuck this shit" here.', "obscene") > 0.5


@pytest.mark.parametrize(
    "text", ["", " \n ", "🙂🙂", "你好，世界", "\u200b", "x" * 50_000, "la " * 900]
)
def test_odd_texts_get_a_valid_result(nlp, text):
    doc = nlp(text)
    assert 0 <= doc._.toxicity["toxicity"] <= 1
    assert sum(doc._.attention) == pytest.approx(1 if text else 0)
    assert bool(doc._.segments) == bool(text.strip())


@pytest.mark.parametrize("value", [None, 3, ["a list"]])
def test_what_is_not_text_is_refused(nlp, value):
    with pytest.raises(ValueError, match="Expected a string"):
        nlp(value)


def test_alone_it_gives_the_same_scores(nlp, texts):
    alone = spacy.blank("en")
    alone.add_pipe("toxicity_ranker")
    assert [d._.toxicity for d in alone.pipe(texts)] == [d._.toxicity for d in nlp.pipe(texts)]


@pytest.mark.parametrize("semantics", [False, True])
def test_the_trunk_reads_a_text_once(monkeypatch, semantics):
    nlp = spacy_sdrt.load(semantics=semantics)
    read, run = [], Network.run_windows

    def counting(network, feeds):
        read.extend([network.kind] * len(feeds))
        return run(network, feeds)

    monkeypatch.setattr(Network, "run_windows", counting)
    list(nlp.pipe(["One text.", "And another."]))
    assert read.count("trunk") == read.count("judge") == 2


def test_states_do_not_pile_up_for_a_disabled_pipe(nlp, monkeypatch):
    monkeypatch.setattr(encoders, "_MOST_PIECES_WAITING", 100)
    docs = [nlp(FILLER, disable=["toxicity_ranker", "bias_auditor"]) for _ in range(50)]
    assert 0 < sum(doc in encoders._HANDED_ON.by_doc for doc in docs) < 10
    ranker = nlp.get_pipe("toxicity_ranker")
    assert ranker(docs[0])._.toxicity == ranker(docs[-1])._.toxicity == nlp(FILLER)._.toxicity
