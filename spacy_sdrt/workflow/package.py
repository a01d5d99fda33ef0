"""Build a pipeline wheel."""

import json
from pathlib import Path
from typing import Any

from .. import corpora


def package(
    pipeline: Path, scores: Path, output: Path, name: str = "sdrt_sm", version: str = "0.1.0"
) -> None:
    """Run `spacy package` on PIPELINE, with its SCORES, sources and licence in meta.json."""
    import srsly
    from spacy.cli.package import package as build

    meta = srsly.read_json(pipeline / "meta.json") | {
        "description": "Discourse segments and relations, toxicity and identity bias for English.",
        "license": "CC BY-SA 4.0",
        "sources": srsly.read_yaml(Path(corpora.__file__).with_name("sources.yml")),
        "performance": json.loads(scores.read_text()),
    }
    output.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output / "meta.json", meta)
    settings: dict[str, Any] = {"create_sdist": False, "create_wheel": True, "force": True}
    build(pipeline, output, output / "meta.json", name=name, version=version, **settings)
