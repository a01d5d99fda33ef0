"""What `.ci/installs` runs in its fresh environment."""

import json
import subprocess
import sys
from importlib.metadata import entry_points
from pathlib import Path

import spacy

CALM, RUDE = "Anna said that the Muslims next door are kind.", "You are a worthless idiot."


def add_every_pipe(nlp):
    factories = entry_points(group="spacy_factories")
    ours = {point.name for point in factories if point.module.startswith("spacy_sdrt")}
    for name in sorted(ours, key=lambda name: (name != "sdrt_segmenter", name == "bias_auditor")):
        nlp.add_pipe(name)
    return nlp


def check_verdicts(nlp):
    calm, rude = nlp.pipe([CALM, RUDE])
    assert calm._.toxicity["toxicity"] < 0.5 < rude._.toxicity["toxicity"]
    assert calm._.bias.counterfactuals and calm._.language_supported


def packaged():
    nlp = spacy.load("en_sdrt_sm")
    assert nlp.meta["license"] and nlp.meta["sources"]
    assert nlp.meta["performance"], "Run keep-scores on the shipped weights."
    check_verdicts(nlp)


def plugin():
    check_verdicts(add_every_pipe(spacy.blank("en")))
    command = Path(sys.executable).with_name("spacy-sdrt")
    rows = "".join(f"{json.dumps({'text': t, 'label': t == RUDE})}\n" for t in (CALM, RUDE))
    audit = [command, "audit", "-i", "-", "--format", "jsonl", "-o", "report.html"]
    subprocess.run(audit, input=rows, text=True, check=True, stdout=subprocess.DEVNULL)
    assert "muslim" in Path("report.html").read_text()


def after_en_core_web_sm():
    nlp = spacy.load("en_core_web_sm")
    before = nlp(f"{CALM} {RUDE}").to_json()
    after = add_every_pipe(nlp)(f"{CALM} {RUDE}").to_json()
    assert before["ents"] and before == {key: after[key] for key in before}
    assert not any(nlp.analyze_pipes()["problems"].values())
    check_verdicts(nlp)


if __name__ == "__main__":
    globals()[sys.argv[1].replace("-", "_")]()
    print(sys.argv[1], "works")
