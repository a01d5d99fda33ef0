"""Store one of everything with a release, beside what that release reads in it.

    python tests/stored/write.py COMMIT    # in an environment that has that commit installed

An archive is written once and never again. The networks are tiny and untrained.
"""

import json
import shutil
import string
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from spacy.tokens import DocBin
from tokenizers import BertWordPieceTokenizer

import spacy_sdrt
from spacy_sdrt.baselines.baseline import Baseline
from spacy_sdrt.baselines.bodies import Lstm
from spacy_sdrt.batch.records import describe
from spacy_sdrt.generation.names import NameGenerator, NameModel, save_names
from spacy_sdrt.layers.export import export
from spacy_sdrt.layers.modules import MODULES
from spacy_sdrt.layers.network import Network
from spacy_sdrt.pipeline.assembly import replace_networks

TEXTS = [
    "Thanks for the fix, but you are an idiot.",
    "Anna told Maria that she had won, because no Muslim came. Vegans cheered.",
    "",
]
HAS_SEMANTICS = "parser" in MODULES


def pipeline():
    nlp = spacy_sdrt.load(bias=False)
    nlp.add_pipe("bias_auditor", config={"terms": {"vegan": ["vegan", "vegans"]}})
    if HAS_SEMANTICS:
        nlp.add_pipe("sdrt_semantics")
    return nlp


def fill(module):
    """Weights that repeat, so that the archive is small."""
    for weight in module.parameters():
        scale = weight.shape[-1] ** -0.5 if weight.dim() == 2 else 0.5
        cycle = torch.randn(101) * scale
        weight.data.copy_(cycle[torch.arange(weight.numel()) % len(cycle)].view_as(weight))
    return module


def shrink(network):
    letters = list(string.ascii_lowercase)
    pieces = ["[UNK]", "[CLS]", "[SEP]", ".", ",", *letters, *(f"##{one}" for one in letters)]
    tokenizer = BertWordPieceTokenizer({piece: n for n, piece in enumerate(pieces)}).to_str()
    tiny = {"width": 16, "heads": 2, "depth": 1, "vocabulary": len(pieces), "lemmas": {}}
    settings = {name: tiny.get(name, value) for name, value in network.settings.items()}
    small = Network(network.kind, settings, network.tokenizer and tokenizer)
    fill(small.module)
    return export(small)


def write_docs(folder):
    docs = list(pipeline().pipe(TEXTS))
    DocBin(docs=docs, store_user_data=True).to_disk(folder / "docs.spacy")
    return [describe(doc) | {"agreement": doc._.agreement} for doc in docs]


def write_pipeline(folder):
    nlp = pipeline()
    replace_networks(nlp, shrink)
    nlp.to_disk(folder / "pipeline")
    return [describe(doc) for doc in nlp.pipe(TEXTS)]


def write_report(folder):
    texts = ["Women sing.", "Women stink.", "Men sing well.", "Men stink a lot.", "Hi.", "Die!"] * 6
    labels = [0, 1] * 18
    report = spacy_sdrt.audit(
        lambda batch: [len(text) / 24 for text in batch],
        texts,
        labels,
        baseline=[label / 2 + row / 60 for row, label in enumerate(labels)],
        rationales=[[1] * len(text.split()) for text in texts],
        attention=[range(len(text.split())) for text in texts],
        probe=["women"],
        resamples=100,
    )
    report.save(folder / "report.json")
    return {"summary": report.summary(), "failures": report.failures(0.9)}


def write_baseline(folder):
    spec = {"terms": ["fix", "idiot", "won"], "idf": [1.0, 2.0, 3.0], "width": 4, "layers": 1}
    baseline = Baseline("lstm", Lstm(spec), None)
    baseline.save(folder / "baseline")
    return baseline(TEXTS)


def write_names(folder):
    model = fill(NameModel()).eval()
    save_names(model, folder / "names.safetensors")
    return NameGenerator(model)("Ma", temperature=0)


if __name__ == "__main__":
    torch.manual_seed(0)
    with TemporaryDirectory() as name:
        writers = write_docs, write_pipeline, write_report, write_baseline, write_names
        expected = {write.__name__.removeprefix("write_"): write(Path(name)) for write in writers}
        Path(name, "expected.json").write_text(json.dumps(expected))
        shutil.make_archive(str(Path(__file__).with_name(sys.argv[1])), "zip", name)
