from itertools import product
from pathlib import Path

import spacy
from thinc.api import Config

from spacy_sdrt.corpora.ewt import Sentence
from spacy_sdrt.corpora.gum import Document, Word
from spacy_sdrt.corpora.rendering import render, sentence_starts
from spacy_sdrt.corpora.silver import document_of, read_silver, write_silver
from spacy_sdrt.corpora.stac import Dialogue
from spacy_sdrt.discourse.relations import Relation
from spacy_sdrt.training.syntax_teacher import SyntaxTeacher
from spacy_sdrt.training.turns import split_turns
from spacy_sdrt.workflow.evaluate_graph import evaluate_graph
from spacy_sdrt.workflow.train_segmenter import train_segmenter

ROOT = Path(__file__).parents[2]


def sentence(name, marker):
    """Three clauses, of which the third hangs on the second after "when" and else on the first."""
    words = [name, "left", "because", "it", "rained", marker, "we", "came"]
    tags = ["NNP", "VBD", "IN", "PRP", "VBD", "IN", "PRP", "VBD"]
    heads = [1, 1, 4, 4, 1, 7, 7, 4 if marker == "when" else 1]
    labels = ["nsubj", "root", "mark", "nsubj", "advcl", "mark", "nsubj", "advcl"]
    tree = Sentence(words, [True] * 8, words, tags, heads, labels, False)
    units = [
        [Word(text, " ", False) for text in unit] for unit in (words[:2], words[2:5], words[5:])
    ]
    last = Relation(1, 2, "Background") if marker == "when" else Relation(0, 2, "Contrast")
    return Document(units, [Relation(0, 1, "Explanation"), last]), [tree]


def test_the_syntax_teacher_labels_a_new_tree_as_its_examples_were():
    teacher = SyntaxTeacher(
        [sentence(f"N{n}", m) for n, m in product(range(40), ("when", "though"))]
    )
    golds, trees = zip(sentence("Zoe", "when"), sentence("Max", "though"), strict=True)
    for gold, found in zip(golds, teacher(trees), strict=True):
        assert list(map(len, found.units)) == [2, 3, 3]
        assert [link[:3] for link in found.relations] == [link[:3] for link in gold.relations]


def test_silver_documents_read_back(tmp_path):
    document = sentence("Zoe", "when")[0]
    write_silver([document], tmp_path, "treebank")
    assert read_silver(tmp_path, "treebank") == [document]


def test_the_annodis_recipe_learns_french_at_toy_size(tmp_path, capsys):
    folder, words = (
        tmp_path / "discourse" / "annodis",
        ["Il", "pleut", "donc", "je", "reste", "ici"],
    )
    folder.mkdir(parents=True)
    marks = {0: "BeginSeg=Yes", 2: "BeginSeg=Yes"}
    rows = [
        f"{i + 1}\t{word}" + "\t_" * 7 + f"\t{marks.get(i, '_')}" for i, word in enumerate(words)
    ]
    for split in ("train", "test"):
        stem = folder / f"fra.sdrt.annodis_{split}"
        Path(f"{stem}.conllu").write_text("\n".join(["# newdoc_id = a", *rows]))
        Path(f"{stem}.rels").write_text(
            "doc\tunit1_toks\tunit2_toks\tdir\tlabel\na\t1-2\t3-6\t1>2\tresult"
        )
    config = Config().from_disk(ROOT / "configs/segmenter/annodis.cfg")
    config["encoder"] |= {
        "name": "sentence-transformers/all-MiniLM-L6-v2",
        "trunk_depth": 1,
        "segmenter_depth": 1,
    }
    config["schedule"] |= {"steps": 40, "positions": 40, "linker_steps": 4, "learning_rate": 1e-3}
    config.to_disk(tmp_path / "toy.cfg")
    train_segmenter(tmp_path / "toy.cfg", tmp_path, tmp_path / "run")
    doc = spacy.load(tmp_path / "run/exported")(" ".join(words))
    assert [span.text for span in doc._.segments] == ["Il pleut", "donc je reste ici"]
    evaluate_graph(tmp_path, tmp_path, "annodis", str(tmp_path / "run/exported"))
    assert "accuracy of its own labels | 1.000 | 1.000 |" in capsys.readouterr().out


def test_a_speakers_turns_are_split_into_units_that_keep_the_links_between_speakers():
    nlp = spacy.blank("en")
    nlp.add_pipe("sdrt_segmenter")
    turns = [
        ("ann", "my disk is full"),
        ("ann", "what should i do ?"),
        ("bo", "empty the cache , because it is n't needed"),
    ]
    split = split_turns(Dialogue(turns, [Relation(1, 2, "Question-answer_pair")]), nlp)
    assert split.turns == [
        ("ann", "my disk is full."),
        ("ann", "what should i do?"),
        ("bo", "empty the cache,"),
        ("bo", "because it isn't needed"),
    ]
    assert {link[:2] for link in split.relations} == {(0, 1), (1, 2), (2, 3)}
    assert Relation(1, 2, "Question-answer_pair") in split.relations


def test_a_parse_kept_as_silver_is_written_out_as_its_text(nlp):
    text = "It rained, so we stayed in.\nNobody minded (much). Then it cleared."
    doc = nlp(text)
    document = document_of(doc)
    record = render(document)
    assert record.text == text
    assert record.units == [segment.start_char for segment in doc._.segments]
    assert [document.units[unit][0].text for unit in sentence_starts(document)] == [
        "It",
        "Nobody",
        "Then",
    ]
