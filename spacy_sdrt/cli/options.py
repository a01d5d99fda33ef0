"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ..labels import LABELS

Model = Annotated[
    str | None,
    typer.Option("--model", help="A saved pipeline, by name or path, in place of the default."),
]
Scorer = Annotated[
    str | None,
    typer.Option(
        "--scorer", help="Another classifier: detoxify[:MODEL], hf:NAME or baseline:FOLDER."
    ),
]
GpuId = Annotated[int, typer.Option("--gpu-id", min=-1, help="The GPU to use, or -1 for the CPU.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON in place of the readable view.")]
Threshold = Annotated[
    list[str] | None,
    typer.Option(
        "--threshold",
        metavar="[LABEL=]NUMBER",
        help="The highest acceptable score (0.5). Repeat it to set labels, as in threat=0.2.",
    ),
]
Senses = Annotated[
    Path | None,
    typer.Option("--senses", help="A YAML or JSON file of further terms with several senses."),
]

Texts = Annotated[
    list[str] | None,
    typer.Argument(metavar="TEXT", help="Texts, in quotes. Put -- first if one may start with -."),
]
Input = Annotated[
    str | None,
    typer.Option("--input", "-i", help="A file or folder to read, or - for standard input."),
]
TextColumn = Annotated[str, typer.Option("--text-column", help="The column that holds the text.")]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        help="The input's format, where its suffix does not tell: txt (a text a line), "
        "document (one text), csv, tsv, jsonl, parquet or spacy.",
    ),
]
Encoding = Annotated[str, typer.Option("--encoding", help="The input's encoding.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        help="Write the rows with their results to a .csv, .tsv, .jsonl or .parquet file. "
        "An interrupted run resumes when it is started again.",
    ),
]

Ray = Annotated[
    bool, typer.Option("--ray", help="Run on Ray: at RAY_ADDRESS if set, else on this machine.")
]
Workers = Annotated[
    int | None, typer.Option("--workers", min=1, help="Ray workers; one a core or GPU by default.")
]
GpusPerWorker = Annotated[
    float, typer.Option("--gpus-per-worker", min=0, max=1, help="A Ray worker's share of a GPU.")
]


def parse_threshold(settings: list[str] | None) -> float | dict[str, float]:
    """Turn the values of --threshold into what `rank` takes. A bare number is for `toxicity`."""
    limits = {"toxicity": 0.5}
    for setting in settings or []:
        label, _, number = setting.rpartition("=")
        label = label.strip().lower() or "toxicity"
        if label not in LABELS:
            raise ValueError(f"--threshold has no label {label!r}. Use: {', '.join(LABELS)}.")
        try:
            limits[label] = float(number)
        except ValueError:
            limits[label] = -1
        if not 0 <= limits[label] <= 1:
            raise ValueError(f"--threshold needs a number from 0 to 1, not {number!r}.")
    return limits if len(limits) > 1 else limits["toxicity"]
