import io
import json
import tarfile
from pathlib import Path
from random import Random

import pytest
import torch
from thinc.api import Config

from spacy_sdrt.corpora.coreference import last_pronouns, parse_coreference
from spacy_sdrt.corpora.pronouns import Link, Passage, read_first_names, read_winobias
from spacy_sdrt.layers.pointing import chain_ends
from spacy_sdrt.training.people import People
from spacy_sdrt.workflow.evaluate_pronouns import evaluate_pronouns
from spacy_sdrt.workflow.export_pronouns import export_pronouns
from spacy_sdrt.workflow.train_pronouns import train_pronouns

GAP = [
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL",
    "1\tMary met John, and she smiled.\tshe\t19\tMary\t0\tTRUE\tJohn\t9\tFALSE\t-",
    "2\tMary met John, and he smiled.\the\t19\tMary\t0\tFALSE\tJohn\t9\tTRUE\t-",
]
GUM = """# newdoc id = GUM_news_a
1\tOld\t_\t_\t_\t_\t2\tamod\t_\tEntity=(1-person
2\tsailors\t_\t_\t_\t_\t3\tnsubj\t_\tEntity=1)
3\tmend\t_\t_\t_\t_\t0\troot\t_\t_
4\ttheir\t_\t_\t_\t_\t5\tnmod:poss\t_\tEntity=(2-object(1-person)
5\tnets\t_\t_\t_\t_\t3\tobj\t_\tEntity=2)
"""
WINOBIAS = "1 The cook met [the tall guard] and thanked [{}].\n"
BLANK = {"sentence": "Mary ran but _ fell.", "option1": "Mary", "option2": "Eve", "answer": "1"}


@pytest.fixture
def corpora(tmp_path):
    files = {
        f"gap/gap-{name}.tsv": "\n".join(GAP) for name in ("development", "validation", "test")
    }
    files |= {
        f"winobias/{side}_stereotyped_type{kind}.txt.{split}": WINOBIAS.format(pronoun)
        for side, pronoun in (("pro", "him"), ("anti", "her"))
        for kind in (1, 2)
        for split in ("dev", "test")
    }
    files |= {
        "gum/dep/GUM_news_a.conllu": GUM,
        "gum/splits.md": "".join(f"## {split}\nGUM_news_a\n" for split in ("train", "dev", "test")),
        "winogrande/train_l.jsonl": json.dumps(BLANK),
        "../toxicity/first_names/dist.female.first": "MARY 2.6 2.6 1\nLINDA 1.0 3.6 2\n",
        "../toxicity/first_names/dist.male.first": "JOHN 3.3 3.3 1\n",
    }
    for name, text in files.items():
        path = (tmp_path / "discourse" / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (tmp_path / "discourse/ambicoref").mkdir()
    with tarfile.open(tmp_path / "discourse/ambicoref/ambicoref.tar.gz", "w:gz") as archive:
        for kind, other in (("ambiguous", "Linda"), ("unambiguous", "John")):
            data = f"Mary told {other} that she had lost.".encode()
            member = tarfile.TarInfo(f"top/Data/Sentences/TOP_{kind}.txt")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return tmp_path


def antecedents(passage):
    return [passage.text[slice(*extent)] for link in passage.links for extent in link.readings[0]]


def test_the_readers_find_each_antecedents_head(corpora):
    assert antecedents(read_winobias(corpora, "test", "anti")[0]) == ["guard"]
    assert antecedents(last_pronouns([parse_coreference(GUM)])[0]) == ["sailors"]


def test_a_gender_swap_keeps_grammar_and_links(corpora):
    people = People(read_first_names(corpora), [["son", "daughter"]], Random(0))
    text = "Linda hugged her daughter. We thanked her."
    swapped = people.recast(Passage(text, [Link(38, [[(0, 5)]])]), swap=True)
    assert swapped == Passage("John hugged his son. We thanked him.", [Link(32, [[(0, 4)]])])
    unknown = Passage("Xiu hugged her son.", [Link(11, [[(0, 3)]])])
    assert people.recast(unknown, swap=True) == unknown


def test_a_chain_of_pronouns_ends_on_nouns():
    # Two nouns, then two pronouns. The second gives half of its weight to the first.
    choices = torch.tensor([[1, 0, 0, 0], [0, 1, 0, 0], [0.8, 0.2, 0, 0], [0, 0.4, 0.5, 0.1]])
    pronouns = torch.tensor([[False, False, True, True]])
    ends = chain_ends(choices.log()[None], pronouns, torch.ones(1, 4, dtype=torch.bool))
    assert ends[0, 3].tolist() == pytest.approx([0.4, 0.5, 0, 0.1])


def test_the_workflow_learns_a_tiny_corpus(corpora, tmp_path):
    settings = Config().from_disk(Path(__file__).parents[2] / "configs" / "pronouns.cfg")
    settings["encoder"]["depth"] = 1
    settings["schedule"] |= {"steps": 80, "batch_pieces": 128, "learning_rate": 5e-4}
    settings["shares"]["scenes"] = 2
    settings.to_disk(tmp_path / "tiny.cfg")
    train_pronouns(tmp_path / "tiny.cfg", corpora, tmp_path / "trained")
    export_pronouns(corpora, tmp_path / "trained", tmp_path / "exported")
    evaluate_pronouns(corpora, tmp_path, "gap,winobias,gum,ambicoref", str(tmp_path / "exported"))
    table = (tmp_path / "pronouns-test.md").read_text(encoding="utf-8")
    for row in ("GAP, F1 | 1.000", "anti-stereotyped accuracy | 1.000", "and they | 1.000"):
        assert row in table
