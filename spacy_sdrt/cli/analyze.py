"""`spacy-sdrt analyze`."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from ..batch.analysis import json_record, result_of, write_analysis
from ..batch.stream import BATCH_ROWS, Stream, Tally
from ..display.terminal import show_analysis, with_progress
from ..files import Row
from ..files.reading import STDIN
from ..files.writing import to_json
from . import options
from .errors import warn
from .inputs import check_output, check_page, choose_source, finish, open_rows
from .loading import cluster_of, load_pipeline

EXAMPLE = """\
spacy-sdrt analyze "Thanks for the fix, but you are an idiot."
spacy-sdrt analyze --semantics "Anna told Maria that she had won."
spacy-sdrt analyze --input comments.csv --text-column body --output scored.csv
spacy-sdrt analyze --input answer.md --html answer.html
spacy-sdrt analyze --input comments/ --output scored/ --ray --workers 8"""


def analyze(
    texts: options.Texts = None,
    source: options.Input = None,
    text_column: options.TextColumn = "text",
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    output: options.Output = None,
    as_json: options.AsJson = False,
    html: Annotated[Path | None, typer.Option(help="Draw the texts in this HTML file.")] = None,
    bias: Annotated[bool, typer.Option(help="Find groups and swap them.")] = True,
    semantics: Annotated[
        bool,
        typer.Option(
            "--semantics", help="Add the DRS, roles, pronouns, questions and the graph's shape."
        ),
    ] = False,
    senses: options.Senses = None,
    model: options.Model = None,
    scorer: options.Scorer = None,
    gpu_id: options.GpuId = -1,
    ray: options.Ray = False,
    workers: options.Workers = None,
    gpus_per_worker: options.GpusPerWorker = 0,
) -> None:
    """Find each text's segments, relations, toxicity and bias."""
    source = choose_source(texts, source)
    if bool(output) + bool(html) + as_json > 1:
        raise ValueError("Give only one of --output, --html and --json.")
    tally = Tally(warn)
    pipes: dict[str, Any] = {
        "bias": bias,
        "semantics": semantics,
        "senses": senses and senses.absolute(),
    }
    if cluster := cluster_of(ray, workers, gpus_per_worker, gpu_id):
        from ..batch.folders import analyse_folder

        if source in (None, STDIN) or not output:
            raise ValueError("--ray needs --input FOLDER and --output FOLDER.")
        load = partial(load_pipeline, model, scorer, **pipes)
        reading = {"text_column": text_column, "format": format, "encoding": encoding}
        analyse_folder(cluster, load, Path(source), output, tally, reading)
        return finish(tally, output)

    check_output(output, source)
    check_page(html, source)
    rows = open_rows(texts, source, text_column, format, encoding)
    # Whatever feeds standard input may be waiting for each answer.
    batch_rows = 1 if source == STDIN and not output and gpu_id < 0 else BATCH_ROWS
    stream = Stream(load_pipeline(model, scorer, gpu_id, **pipes), text_column, batch_rows)
    if source and (output or html or not sys.stdout.isatty()):
        rows = with_progress(rows)
    if output:
        write_analysis(stream, rows, output, tally)
    elif html:
        from ..display.picture import write_page

        write_page(html, _draw(stream, rows, tally))
    else:
        _print(stream, rows, tally, as_json)
    return finish(tally, output or html)


def _print(stream: Stream, rows: Iterable[Row], tally: Tally, as_json: bool) -> None:
    for row, doc in stream.docs(rows):
        result = result_of(stream, row, doc)
        tally.count(result)
        if as_json:
            typer.echo(to_json(json_record(row, result, stream.text_column)))
        elif doc is not None:
            show_analysis(doc)


def _draw(stream: Stream, rows: Iterable[Row], tally: Tally) -> Iterator[str]:
    from ..display.picture import draw, draw_notice

    for row, doc in stream.docs(rows):
        tally.count(result_of(stream, row, doc))
        yield draw_notice(row.complaint) if doc is None else draw(doc)
