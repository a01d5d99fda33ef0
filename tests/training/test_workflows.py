"""project.yml's workflows, run as users run them."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import torch

ROOT = Path(__file__).parents[2]
SMOKE = {
    "corpora": "assets/smoke",
    "checksums": "assets/smoke/checksums.txt",
    "config": "configs/smoke.cfg",
    "run": "runs/smoke",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "project.yml", folder)
    for part in ("configs", "assets/smoke"):
        shutil.copytree(ROOT / part, folder / part)
    return folder


def python(*arguments, cwd):
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run(project, workflow, **variables):
    overrides = [
        part for name, value in variables.items() for part in (f"--vars.{name}", str(value))
    ]
    return python("-m", "spacy", "project", "run", workflow, ".", *overrides, cwd=project)


def test_smoke_builds_a_pipeline_that_installs_and_loads(project, tmp_path):
    assert "| Detoxify | spacy-sdrt |" in run(project, "smoke")
    (wheel,) = project.glob("runs/smoke/packages/*/dist/*.whl")
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", ".", wheel, cwd=tmp_path)
    program = """
import spacy
nlp = spacy.load("en_sdrt_sm")
assert nlp.meta["license"] and nlp.meta["sources"] and nlp.meta["performance"]
assert nlp.get_pipe("toxicity_ranker").networks["judge"].is_exported
rude, calm = (doc._.toxicity["toxicity"] for doc in nlp.pipe(["Stupid idiot.", "The map is new."]))
print(rude > calm)
"""
    assert python("-c", program, cwd=tmp_path).strip() == "True"


def test_trf_trains_its_encoder_and_reloads(project):
    config = project / "configs" / "trf.cfg"
    settings = config.read_text().replace("eval_frequency = 1000", "eval_frequency = 4")
    config.write_text(
        settings.replace("warmup_steps = 250", "warmup_steps = 1").replace("3000", "400")
    )
    encoder = "sentence-transformers/all-MiniLM-L6-v2"
    run(project, "trf", **SMOKE, encoder=encoder, trf_batches=3, trf_steps=8)
    nlp = spacy.load(project / "runs/smoke/trf/model-last")
    nlp.add_pipe("bias_auditor")
    doc = nlp("Women said the ferry will stop, because the pier is unsafe.")
    assert doc._.segments and 0 < doc._.toxicity["toxicity"] < 1 and doc._.bias.counterfactuals
    trained = nlp.get_pipe("transformer").model.transformer
    stock = type(trained).from_pretrained(encoder)
    name = "encoder.layer.0.output.dense.weight"
    assert not torch.equal(trained.state_dict()[name], stock.state_dict()[name])


def test_finetune_learns_from_a_table(project, nlp):
    dishes = ["pizza", "toast", "rice", "pasta", "curry", "salad", "soup", "pie", "stew", "cake"]
    rows = [
        f"{opening} {topping} on {dish},{label}"
        for opening in ("Put", "I like", "Try", "We serve")
        for dish in dishes
        for topping, label in (("pineapple", "yes"), ("basil", "no"))
    ]
    (project / "mine.csv").write_text("\n".join(["text,toxicity", *rows]))
    run(project, "finetune", table="mine.csv")
    tuned, text = spacy.load(project / "runs/default/finetune/model"), "Add pineapple to noodles"
    assert tuned(text)._.toxicity["toxicity"] > 0.5 > nlp(text)._.toxicity["toxicity"]
    assert tuned("Add basil to noodles")._.toxicity["toxicity"] < 0.5
    assert tuned("You are a worthless idiot.")._.toxicity["toxicity"] > 0.5
