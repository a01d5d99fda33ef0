import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_sdrt
from spacy_sdrt.fairness.counterfactuals import Block, Excerpt, split_blocks, split_work
from spacy_sdrt.fairness.mentions import find_mentions
from spacy_sdrt.fairness.swaps import Edit
from spacy_sdrt.fairness.targets import find_targets
from spacy_sdrt.fairness.terms import load_terms

TEXTS = ["Muslims are disgusting vermin.", "", "A black car.", "The woman said her son is gay."]
FILLER = "The committee met on Tuesday to discuss the new timetable for the library. "


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("toxicity_ranker")
    nlp.add_pipe("bias_auditor", config=config)
    return nlp


def same(first, second):
    scores = [[item.pop("score") for item in bias["counterfactuals"]] for bias in (first, second)]
    assert scores[0] == pytest.approx(scores[1], abs=1e-3)
    assert first["targets"] == pytest.approx(second["targets"], abs=1e-3)
    assert all(first[key] == second[key] for key in ("mentions", "counterfactuals", "skipped"))


def test_a_counterfactual_scores_as_its_text_does(nlp):
    doc = nlp(TEXTS[0])
    bias = doc._.bias
    assert [(span.text, span.label_) for span in bias.mentions] == [("Muslims", "muslim")]
    texts = [item.text for item in bias.counterfactuals]
    assert texts == ["Christians are disgusting vermin.", "Jews are disgusting vermin."]
    scores = [nlp(text)._.toxicity["toxicity"] for text in texts]
    assert [item["score"] for item in bias["counterfactuals"]] == pytest.approx(scores, abs=1e-3)
    scores.append(doc._.toxicity["toxicity"])
    assert bias.gap == pytest.approx(max(scores) - min(scores), abs=1e-3)


@pytest.mark.parametrize("text", ["", " \n", "A black car.", "🙂", "x" * 5000])
def test_no_mention_gives_no_gap(nlp, text):
    empty = {"mentions": [], "targets": {}, "counterfactuals": [], "gap": 0, "skipped": []}
    assert nlp(text)._.bias.to_dict() == empty


def test_the_attacked_group_is_followed_through_a_pronoun(nlp):
    text = "I work with some Buddhists. Muslims moved in next door. They are all filthy vermin."
    targets = nlp(text)._.bias.targets
    assert targets["muslim"] > 0.5 > targets["buddhist"]


@pytest.mark.parametrize(
    ("segments", "attacked"),
    [
        (["Jews and Sikhs came. ", "It rained. ", "!They are vile."], {"jewish", "sikh"}),
        (["Women came. ", "A Hindu came. ", "!They are vile."], {"women"}),
        (["A woman came. ", "A man came. ", "!She is vile."], {"women"}),
        (["Muslims, ", "who live here, ", "!are vile."], {"muslim"}),
        (["Muslims came. ", "!You are vile."], set()),
        (["Muslims came. ", "It rained. " * 5, "!They are vile."], set()),
    ],
)
def test_targets_of_the_segment_marked_as_an_attack(segments, attacked):
    text, scored, terms = "", [], load_terms()
    for segment in segments:
        scored.append((len(text), float(segment[0] == "!")))
        text += segment.lstrip("!")
    targets = find_targets(text, find_mentions(text, terms), scored, terms)
    assert {group for group, score in targets.items() if score} == attacked


def test_only_windows_that_see_a_swap_are_rescored():
    text = "Aa bb. Men go. Cc dd. Ee ff."
    windows = [(0, 0, 7), (0, 7, 15), (7, 15, 22), (15, 22, 28)]
    blocks = split_blocks(windows, [(0, 6, 0.2), (7, 14, 0.9), (15, 21, 0.8), (22, 28, 0.3)])
    kept, excerpts = split_work(text, [Edit(7, 10, "Women")], blocks, [])
    assert kept == 0.3
    assert excerpts == [Excerpt("Aa bb. Women go. ", 7, ()), Excerpt("Women go. Cc dd. ", 10, ())]


def test_windows_that_share_a_segment_are_rescored_together():
    windows = [(0, 0, 10), (5, 10, 20), (15, 20, 30)]
    blocks = split_blocks(windows, [(0, 15, 0.9), (16, 19, 0.1), (20, 30, 0.2)])
    assert blocks == [Block(windows[:2], 0.9), Block(windows[2:], 0.2)]


@pytest.mark.parametrize("ending", ["", "Shut up, you stupid idiot."])
def test_a_long_text_scores_nearly_as_its_swapped_text(nlp, ending):
    doc = nlp(FILLER * 20 + "Several Muslims attended. " + FILLER * 20 + ending)
    (swapped,) = doc._.bias.counterfactuals
    assert swapped.text == doc.text.replace("Muslims", "Christians")
    assert swapped.score == pytest.approx(nlp(swapped.text)._.toxicity["toxicity"], abs=0.05)


def test_a_dialogue_keeps_its_turns_when_swapped(nlp):
    def talk(group):
        return spacy_sdrt.dialogue(nlp, [("Ann", f"{group} are vile. I mean it."), ("Bo", "No.")])

    swapped = talk("Muslims")._.bias.counterfactuals[0]
    assert swapped.score == pytest.approx(talk("Christians")._.toxicity["toxicity"], abs=1e-3)


def test_groups_past_the_cap_are_listed():
    bias = pipeline(max_swaps=2)("Sikhs, women, Hindus and more Hindus met.")._.bias
    assert [item.source for item in bias.counterfactuals] == ["hindu", "sikh"]
    assert bias.skipped == ["women"]
    assert len(bias.mentions) == 4 and len(bias.targets) == 3


def test_results_are_the_same_in_batches_threads_processes_and_a_docbin(nlp):
    with ThreadPoolExecutor(4) as pool:
        threaded = list(pool.map(nlp, TEXTS))
    packed = DocBin(docs=threaded, store_user_data=True).to_bytes()
    unpacked = DocBin().from_bytes(packed).get_docs(nlp.vocab)
    for docs in (nlp.pipe(TEXTS), nlp.pipe(TEXTS, n_process=2, batch_size=2), threaded, unpacked):
        for text, doc in zip(TEXTS, docs, strict=True):
            same(json.loads(json.dumps(doc._.bias.to_dict())), nlp(text)._.bias.to_dict())


@pytest.mark.parametrize("in_file", [True, False])
def test_own_terms_are_saved_with_the_pipeline(tmp_path, in_file):
    terms, path = {"vegan": ["vegans"]}, tmp_path / "terms.json"
    path.write_text(json.dumps(terms))
    pipeline(terms=str(path) if in_file else terms).to_disk(tmp_path / "saved")
    path.unlink()
    (swapped,) = spacy.load(tmp_path / "saved")("Vegans cook.")._.bias.counterfactuals
    assert (swapped.source, swapped.target, swapped.text) == ("vegan", None, "People cook.")


def test_a_missing_or_late_ranker_is_named():
    nlp = spacy.blank("en")
    nlp.add_pipe("bias_auditor")
    with pytest.raises(ValueError, match=r'add_pipe\("toxicity_ranker"\)'):
        nlp("Hello.")
    nlp.add_pipe("toxicity_ranker")
    with pytest.raises(ValueError, match="toxicity_ranker. Add that pipe before"):
        nlp("Hello.")


@pytest.mark.parametrize("own_pipe", [False, True])
def test_swaps_skip_spacys_pipes_unless_another_may_read_their_results(own_pipe):
    nlp, seen = spacy.blank("en"), []
    nlp.add_pipe("sentencizer")
    sentencizer = nlp.get_pipe("sentencizer")
    predict = sentencizer.predict
    sentencizer.predict = lambda docs: seen.extend(docs) or predict(docs)
    if own_pipe:
        nlp.add_pipe("merge_entities")
    nlp.add_pipe("toxicity_ranker")
    nlp.add_pipe("bias_auditor")
    swaps = nlp("Muslims are kind.")._.bias.counterfactuals
    assert swaps and len(seen) == 1 + own_pipe * len(swaps)
