import gzip
import shutil
from pathlib import Path
from random import Random

import pytest

from spacy_sdrt.corpora.converted import Taught
from spacy_sdrt.corpora.gum import parse, read_gum
from spacy_sdrt.corpora.rendering import STYLES, render
from spacy_sdrt.corpora.toxicity import read_source, text_key
from spacy_sdrt.corpora.user_table import read_labelled
from spacy_sdrt.corpora.wordings import wordings
from spacy_sdrt.labels import LABELS
from spacy_sdrt.records import Record
from spacy_sdrt.training.composer import framed, joined
from spacy_sdrt.training.targets import blend
from spacy_sdrt.workflow.verify import verify

SMOKE = Path(__file__).parents[2] / "assets" / "smoke"


def test_gum_relations_run_as_sdrt_has_them():
    (document,) = read_gum(SMOKE, "train")
    assert [link[:3] for link in document.relations] == [
        (0, 1, "Attribution"),
        (1, 2, "Explanation"),
        (1, 3, "Elaboration"),
        (3, 4, "Contrast"),
    ]


@pytest.mark.parametrize("style", STYLES)
def test_every_rendering_keeps_the_units(style):
    record = render(read_gum(SMOKE, "train")[0], style, Random(1))
    firsts = [record.text[start:].lstrip("-*1. ").split()[0].lower() for start in record.units]
    assert firsts == ["the", "the", "because", "repairs", "but"]


def test_gum_spacing_follows_fused_words():
    rows = [("1", "I", "Discourse=ROOT:1:0"), ("2-3", "can't", "SpaceAfter=No")]
    rows += [("2", "ca", "_"), ("3", "n't", "_"), ("4", ".", "_")]
    assert render(parse("\n".join(map("\t".join, rows)))).text == "I can't."


def test_upstream_layouts_and_the_held_out_fifth(tmp_path):
    folder = tmp_path / "toxicity" / "jigsaw_toxic"
    folder.mkdir(parents=True)
    rows = [f"{i},Comment {i}!,1,0,0,0,1,0\n{i},comment {i},1,0,0,0,1,0" for i in range(100)]
    header = "id,comment_text,toxic,severe_toxic,obscene,threat,insult,identity_hate"
    (folder / "train.csv.gz").write_bytes(gzip.compress("\n".join([header, *rows]).encode()))
    train, dev = (read_source(tmp_path, "jigsaw", split) for split in ("train", "dev"))
    assert len(train) + len(dev) == 100 and 10 < len(dev) < 30
    assert not {text_key(r.text) for r in train} & {text_key(r.text) for r in dev}
    assert train[0].labels == dict(zip(LABELS, [1, 0, 0, 0, 1, 0], strict=True))
    with pytest.raises(FileNotFoundError, match="spacy project assets"):
        read_source(tmp_path, "dynahate", "train")


def test_verify_names_a_changed_file(tmp_path):
    corpora = shutil.copytree(SMOKE, tmp_path / "corpora")
    verify(corpora, SMOKE / "checksums.txt")
    (corpora / "toxicity" / "dynahate" / "dev.csv").write_text("text,label\n")
    (corpora / "toxicity" / "dynahate" / "test.csv.gz").write_bytes(gzip.compress(b"text")[:-4])
    with pytest.raises(ValueError, match="dynahate/dev.csv, toxicity/dynahate/test.csv.gz"):
        verify(corpora, SMOKE / "checksums.txt")


def test_a_teacher_that_saw_no_group_cannot_clear_hate():
    teacher = dict.fromkeys(LABELS, 0.1)
    hate = blend(
        Taught(Record("x", {"identity_attack": 1.0}), teacher), trust=0.5, names_group=True
    )
    assert hate.labels["toxicity"] == hate.labels["identity_attack"] > 0.9
    rude = blend(Taught(Record("x", {"toxicity": 1.0}), teacher), trust=0.5, names_group=True)
    assert "identity_attack" not in rude.labels


def test_composed_parts_point_at_their_text():
    inner = Record("Damn you.", {"toxicity": 0.9, "obscene": 0.8, "insult": 0.9})
    quoted = framed('Never say "{x}" again.', inner, "rejected")
    assert quoted.labels["obscene"] == quoted.labels["toxicity"] == 0.8 > quoted.labels["insult"]
    passage = joined([Record("Hello", {"toxicity": 0.0}), quoted], " ")
    (part,) = (part for part in passage.parts if part.stance == "rejected")
    assert passage.text[part.start : part.end] == "Damn you"
    assert passage.labels == {"toxicity": 0.8}


def test_dev_wordings_are_not_trained_on():
    train, dev = wordings("denounce", "train"), wordings("denounce", "dev")
    assert len(train) == 4 * len(dev) and not set(train) & set(dev)


def test_a_users_table_may_lack_labels(tmp_path):
    table = tmp_path / "mine.csv"
    table.write_text("Text;Toxic;Threat\nfine;no;\nrude;YES;\nmenace;;0,9\nunknown;;\n")
    assert [record.labels for record in read_labelled(table, "text")] == [
        dict.fromkeys(LABELS, 0),
        {"toxicity": 1},
        {"threat": 0.9, "toxicity": 0.9},
        {},
    ]
    table.write_text("text,toxicity\nfine,0\nodd,maybe\n")
    with pytest.raises(ValueError, match="line 3, column 'toxicity': 'maybe'"):
        read_labelled(table, "text")
