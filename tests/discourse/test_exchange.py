import gzip
import json

import pytest
import spacy
from spacy.cli.evaluate import evaluate
from spacy.tokens import DocBin
from spacy.training import Corpus
from typer.testing import CliRunner

import spacy_sdrt
from spacy_sdrt.cli import app
from spacy_sdrt.exchange.predictions import predict_file

WORDS = ["The", "match", "was", "cancelled", "because", "the", "pitch", "was", "flooded", "."]
HEADER = (
    "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\ts1_toks\ts2_toks\tunit1_sent\tunit2_sent"
    "\tdir\torig_label\tlabel\n"
)
CHAT = {
    "id": "help",
    "edus": [
        {"speaker": "ann", "text": "how do i list hidden files ?"},
        {"speaker": "bo", "text": "use ls -a , it shows them all"},
    ],
    "relations": [{"x": 0, "y": 1, "type": "QAP"}],
}


def tok(marks, words=WORDS, other="_"):
    rows = [
        f"{i + 1}\t{word}" + "\t_" * 7 + f"\t{marks.get(i, other)}\n"
        for i, word in enumerate(words)
    ]
    return "# newdoc_id = match\n" + "".join(rows) + "\n"


def rels(label, direction="1>2", second="5-10"):
    return HEADER + f'match\t1-4\t{second}\t"a\tb\t1-10\t1-10\tc\td\t{direction}\tx\t{label}\n'


GOLD = tok({0: "BeginSeg=Yes", 4: "BeginSeg=Yes"})


def saved(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8", newline="")
    return folder / name


def graph(doc):
    return [span.text for span in doc._.segments], [link[:3] for link in doc._.relations]


@pytest.mark.parametrize(
    "change",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\n",
        lambda text: text.replace("BeginSeg=Yes", "beginseg=YES").replace("newdoc", "NewDoc"),
        lambda text: text.replace("\t", " \t "),
    ],
)
def test_disrpt_files_are_read_with_their_direction_and_spelling(nlp, tmp_path, change):
    tokens = saved(tmp_path, "a.tok", change(GOLD))
    links = saved(tmp_path, "a.rels", change(rels("Q_Elab", "1<2")))
    (doc,) = spacy_sdrt.read_disrpt(nlp, tokens, links)
    assert graph(doc) == ([" ".join(WORDS[:4]), " ".join(WORDS[4:])], [(1, 0, "Q-Elab")])


@pytest.mark.parametrize("name", ["a.tok", "a.conllu", "a.conllu.gz", "A.TOK.GZ"])
def test_written_disrpt_files_read_back(nlp, tmp_path, name):
    docs = list(nlp.pipe(["The road is closed,\tofficials said.\n\nWe stayed in.", " ", "Hi"]))
    spacy_sdrt.write_disrpt(docs, tmp_path / name)
    spacy_sdrt.write_disrpt(docs, tmp_path / "a.rels")
    read = spacy_sdrt.read_disrpt(nlp, tmp_path / name, tmp_path / "a.rels")
    for ours, theirs in zip(docs[::2], read, strict=True):
        assert graph(ours)[1] == graph(theirs)[1]
        words = [
            [[t.text for t in s if not t.is_space] for s in d._.segments] for d in (ours, theirs)
        ]
        assert words[0] == words[1]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (tok({}), GOLD),
        (
            tok({2: "SpaceAfter=No|BeginSeg=Yes"}),
            tok({0: "BeginSeg=Yes", 2: "SpaceAfter=No", 4: "BeginSeg=Yes"}),
        ),
        (tok({}, other="Seg=O"), tok({0: "Seg=B-seg", 4: "Seg=B-seg"}, other="Seg=O")),
    ],
)
def test_predicted_units_replace_only_the_marks(nlp, tmp_path, source, expected):
    predict_file(nlp, saved(tmp_path, "a.tok", source), tmp_path / "out.tok")
    assert (tmp_path / "out.tok").read_text() == expected


def test_the_command_labels_the_given_pairs_and_keeps_its_input(tmp_path):
    saved(tmp_path, "a.tok", GOLD)
    source, output = str(saved(tmp_path, "a.rels", rels("_"))), tmp_path / "out.rels"
    assert CliRunner().invoke(app, ["parse", source, str(output)]).exit_code == 0
    assert output.read_text() == rels("Explanation")
    for target in (source, str(tmp_path / "a.tok")):
        assert "would change the input" in CliRunner().invoke(app, ["parse", source, target]).output


def test_pairs_beyond_the_linkers_reach_get_a_label(nlp):
    doc = nlp("It rained. " * 40)
    assert len(nlp.get_pipe("sdrt_segmenter").label_links(doc, [(0, 35), (1, 0)])) == 2


def test_dialogues_are_predicted_in_the_files_own_spelling(nlp, tmp_path):
    wrong = CHAT | {"note": "kept", "relations": [{"x": 1, "y": 0, "type": "QAP"}]}
    predict_file(nlp, saved(tmp_path, "a.json", json.dumps([wrong])), tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text()) == [CHAT | {"note": "kept"}]


def test_molwenis_wrapper_is_kept(nlp, tmp_path):
    content = {"data": {"title": "train", "dialogues": [CHAT]}}
    predict_file(nlp, saved(tmp_path, "a.json", json.dumps(content)), tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text()) == content


def test_pairs_without_labels_get_disrpts_spelling(nlp, tmp_path):
    units = [(turn["speaker"], turn["text"].split()) for turn in CHAT["edus"]]
    sentences = [
        f"# speaker = {speaker}\n" + tok({0: "BeginSeg=Yes"}, words).partition("\n")[2]
        for speaker, words in units
    ]
    saved(tmp_path, "a.CONLLU", "# newdoc_id = match\n" + "".join(sentences))
    predict_file(nlp, saved(tmp_path, "a.rels", rels("_", second="8-15")), tmp_path / "out.rels")
    assert (tmp_path / "out.rels").read_text() == rels("Question_answer_pair", second="8-15")


def test_documents_that_share_a_name_keep_their_own_links(nlp, tmp_path):
    entries = [CHAT, CHAT | {"relations": [{"x": 1, "y": 0, "type": "Comment"}]}]
    docs = spacy_sdrt.read_dialogues(nlp, saved(tmp_path, "a.json", json.dumps(entries)))
    paths = tmp_path / "a.conllu", tmp_path / "a.rels"
    for path in paths:
        spacy_sdrt.write_disrpt(docs, path)
    read = spacy_sdrt.read_disrpt(nlp, *paths)
    assert [graph(doc)[1] for doc in read] == [
        [(0, 1, "Question-answer_pair")],
        [(1, 0, "Comment")],
    ]
    twice = saved(tmp_path, "b.tok", GOLD * 2), saved(tmp_path, "b.rels", rels("Result"))
    with pytest.raises(ValueError, match="2 documents named 'match'"):
        spacy_sdrt.read_disrpt(nlp, *twice)


def test_a_turn_with_no_speaker_is_written_back_as_it_was(nlp, tmp_path):
    entry = CHAT | {"edus": [CHAT["edus"][0], {"speaker": "", "text": "ls"}], "relations": []}
    docs = spacy_sdrt.read_dialogues(nlp, saved(tmp_path, "a.json", json.dumps([entry])))
    spacy_sdrt.write_dialogues(docs, tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text()) == [entry]


def test_msdcs_labels_load_and_dialogues_are_written_back(nlp, tmp_path):
    entry = CHAT | {"relations": [{"x": 0, "y": 1, "type": "Sequence"}]}
    (tmp_path / "a.json.gz").write_bytes(gzip.compress(json.dumps([entry]).encode()))
    docs = spacy_sdrt.read_dialogues(nlp, tmp_path / "a.json.gz")
    spacy_sdrt.write_dialogues(docs, tmp_path / "out.json")
    expected = CHAT | {"relations": [{"x": 0, "y": 1, "type": "Narration"}]}
    assert json.loads((tmp_path / "out.json").read_text()) == [expected]


def test_spacy_evaluate_scores_prose_and_takes_turns_as_given(nlp, tmp_path):
    links = saved(tmp_path, "a.rels", rels("Contrast"))
    docs = spacy_sdrt.read_disrpt(nlp, saved(tmp_path, "a.tok", GOLD), links)
    docs += spacy_sdrt.read_dialogues(nlp, saved(tmp_path, "a.json", json.dumps([CHAT])))
    DocBin(docs=docs, store_user_data=True).to_disk(tmp_path / "dev.spacy")
    scores = nlp.evaluate(list(Corpus(tmp_path / "dev.spacy")(nlp)))
    assert [scores[f"sdrt_{name}_f"] for name in ("boundary", "link", "relation")] == [1, 1, 0.5]


@pytest.mark.parametrize("key", ["sc", "sdrt"])
def test_spacy_evaluate_prints_the_scores_and_leaves_others_spans(key, tmp_path, capsys):
    nlp = spacy.blank("en")
    if key == "sdrt":
        ruler = nlp.add_pipe("span_ruler", config={"spans_key": "sc"})
        ruler.add_patterns([{"label": "PLACE", "pattern": "pitch"}])
    nlp.add_pipe("sdrt_segmenter")
    nlp.to_disk(tmp_path / "model")
    links = saved(tmp_path, "a.rels", rels("Contrast"))
    docs = spacy_sdrt.read_disrpt(nlp, saved(tmp_path, "a.tok", GOLD), links)
    DocBin(docs=docs, store_user_data=True).to_disk(tmp_path / "dev.spacy")
    evaluate(str(tmp_path / "model"), tmp_path / "dev.spacy", silent=False, spans_key=key)
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if "sdrt_" in line]
    assert {row[0]: row[-1] for row in rows} == {
        "sdrt_boundary": "100.00",
        "sdrt_link": "100.00",
        "sdrt_relation": "0.00",
    }


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("b.tok", GOLD.replace("\t", " "), "line 2: a token needs ten columns"),
        ("b.tok", GOLD.replace("3\twas", "3.0\twas"), "line 4: a token needs"),
        ("b.tok", "", "no tokens"),
        ("b.tok.gz", GOLD, "b.tok.gz is cut short or not gzipped"),
        ("a.rels", rels("Result", second="6-10"), "line 2: no unit of 'match' begins at token 6"),
        ("a.rels", rels("joint"), "line 2: 'joint' is not an SDRT relation"),
        ("a.rels", rels("Result").replace("\t", ";"), "must begin with a header"),
        ("b.rels", rels("Result"), "no b.conllu or b.tok beside"),
        ("a.json", "[{", "not JSON"),
        ("a.json", json.dumps([{"edus": ["hi"]}]), "dialogue 1: a field is wrong"),
        ("a.json", json.dumps([CHAT | {"edus": CHAT["edus"][:1]}]), "not a pair of its 1 units"),
        ("a.txt", GOLD, "not a .tok"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_written(nlp, tmp_path, name, text, message):
    saved(tmp_path, "a.tok", GOLD)
    with pytest.raises((ValueError, FileNotFoundError), match=message):
        predict_file(nlp, saved(tmp_path, name, text), tmp_path / "out")
    assert not (tmp_path / "out").exists()
