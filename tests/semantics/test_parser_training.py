import json
from pathlib import Path

import pytest
from thinc.api import Config

from spacy_sdrt.corpora.ewt import read_ewt
from spacy_sdrt.workflow.evaluate_semantics import evaluate_semantics
from spacy_sdrt.workflow.export_semantics import export_semantics
from spacy_sdrt.workflow.train_semantics import train_semantics

# Word, lemma, tag, head, label, and PropBank's column.
SENTENCES = [
    [
        "Old old JJ 2 amod (ARG0*",
        "dogs dog NNS 3 nsubj *)",
        "chased chase VBD 0 root (V*)",
        "cats cat NNS 3 obj (ARG1*)",
    ],
    [
        "Today today NN 3 obl:unmarked (ARGM-TMP*)",
        "we we PRP 3 nsubj (ARG0*)",
        "walked walk VBD 0 root (V*)",
    ],
]


@pytest.fixture
def corpora(tmp_path):
    trees, roles = "", ""
    for sentence in SENTENCES * 4:
        for number, row in enumerate(sentence, 1):
            word, lemma, tag, head, label, role = row.split()
            trees += f"{number}\t{word}\t{lemma}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n"
            roleset = f"{lemma} {lemma}.01" if role == "(V*)" else "- -"
            roles += f"a.xml 0 {number - 1} [WORD] {tag} * {roleset} {role}\n"
        trees, roles = trees + "\n", roles + "\n"
    files = {"ud-ewt/a.xml.conllu": trees, "propbank-ewt/a.xml.gold_skel": roles}
    files |= {f"ud-ewt/files.{split}": "weblog/a.xml.conllu" for split in ("train", "test")}
    for name, text in files.items():
        path = tmp_path / "discourse" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path


def test_trees_and_roles_are_joined(corpora):
    sentence = read_ewt(corpora, "train")[0][0]
    assert sentence.heads == [1, 2, 2, 2]
    assert sentence.frames == {2: [(0, 2, "ARG0"), (3, 4, "ARG1")]}


def test_the_workflow_resumes_and_learns_a_tiny_treebank(corpora, tmp_path, capsys):
    settings = Config().from_disk(Path(__file__).parents[2] / "configs" / "semantics.cfg")
    settings["encoder"]["depth"] = 1
    settings["schedule"] |= {"steps": 60, "warmup_steps": 5, "batch_size": 64}
    config, trained, exported = (tmp_path / name for name in ("tiny.cfg", "trained", "exported"))
    settings.to_disk(config)
    train_semantics(config, corpora, trained, minutes=0)
    assert "Steps are left" in capsys.readouterr().out
    train_semantics(config, corpora, trained)
    assert not (trained / "checkpoint").exists()
    export_semantics(config, corpora, trained, exported)
    evaluate_semantics(corpora, tmp_path, str(exported))
    scores = json.loads((tmp_path / "semantics-test.json").read_text())
    given = scores["given sentences and predicates"]
    assert given["las"] == given["roles_f"] == given["lemmas"] == 100
