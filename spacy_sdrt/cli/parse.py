"""`spacy-sdrt parse`."""

from pathlib import Path
from typing import Annotated

import typer

from . import options
from .loading import load_segmenter

EXAMPLE = """\
spacy-sdrt parse eng.sdrt.stac_test.tok predicted.tok
spacy-sdrt parse eng.sdrt.stac_test.rels predicted.rels
spacy-sdrt parse dialogues.json predicted.json --model runs/default/stac/exported"""


def parse(
    source: Annotated[
        Path, typer.Argument(help="A .tok, .conllu, .rels or STAC-style .json file.")
    ],
    output: Annotated[Path, typer.Argument(help="The same file with our predictions.")],
    tokens: Annotated[
        Path | None, typer.Option(help="The .conllu or .tok of a .rels file, if not beside it.")
    ] = None,
    model: options.Model = None,
    gpu_id: options.GpuId = -1,
) -> None:
    """Predict a discourse benchmark's units, labels or links, for its official scorer."""
    from ..exchange.predictions import predict_file

    predict_file(load_segmenter(model, gpu_id), source, output, tokens)
