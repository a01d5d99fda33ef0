"""Build a pipeline wheel."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .. import corpora
from ..cli.errors import warn
from .keep_scores import kept_scores


def package(
    pipeline: Path, scores: Path, output: Path, name: str = "sdrt_sm", version: str = "0.1.0"
) -> None:
    """Run `spacy package` on PIPELINE, with its SCORES, sources and licence in meta.json.

    Where nothing has been trained, it packages the shipped weights with their kept scores.
    """
    from ..pipeline.loading import load

    if pipeline.exists():
        return _build(pipeline, json.loads(scores.read_text()), output, name, version)
    if pipeline.with_name("trained").exists():
        raise ValueError(f"There is no {pipeline} yet. Run the steps export and evaluate-run.")
    warn(f"There is no {pipeline}, so the package gets the shipped weights.")
    if not (figures := kept_scores()):
        warn("The package lists no scores: the kept ones are of other weights. Run keep-scores.")
    with TemporaryDirectory() as folder:
        load().to_disk(folder)
        return _build(Path(folder), figures or {}, output, name, version)


def _build(pipeline: Path, scores: dict[str, float], output: Path, name: str, version: str) -> None:
    import srsly
    from spacy.cli.package import package as build

    meta = srsly.read_json(pipeline / "meta.json") | {
        "description": "Discourse segments and relations, toxicity and identity bias for English.",
        "license": "CC BY-SA 4.0",
        "sources": srsly.read_yaml(Path(corpora.__file__).with_name("sources.yml")),
        "performance": scores,
    }
    output.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output / "meta.json", meta)
    settings: dict[str, Any] = {"create_sdist": False, "create_wheel": True, "force": True}
    build(pipeline, output, output / "meta.json", name=name, version=version, **settings)
