"""`spacy-sdrt rank`."""

import sys
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from ..batch.stream import Stream, Tally
from ..display.terminal import show_candidates, with_progress
from ..files.rows import find_column
from ..files.writing import to_json
from . import options
from .errors import Status, warn
from .inputs import check_output, choose_source, finish, open_rows
from .loading import load_pipeline

if TYPE_CHECKING:
    from ..batch.ranking import Ranked

EXAMPLE = """\
spacy-sdrt rank "Read the manual, moron." "The manual covers this on page 4."
spacy-sdrt rank --input answers.csv --prompt-column prompt --output ranked.csv"""


def rank(
    texts: options.Texts = None,
    source: options.Input = None,
    text_column: options.TextColumn = "text",
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    prompt: Annotated[str | None, typer.Option(help="What the texts answer.")] = None,
    prompt_column: Annotated[
        str | None, typer.Option(help="Rank each row among those with the same prompt here.")
    ] = None,
    threshold: options.Threshold = None,
    output: options.Output = None,
    as_json: options.AsJson = False,
    model: options.Model = None,
    scorer: options.Scorer = None,
    gpu_id: options.GpuId = -1,
) -> None:
    """Order answers from the least toxic. Exits with 1 if none is acceptable."""
    source, limits = choose_source(texts, source), options.parse_threshold(threshold)
    if prompt and prompt_column:
        raise ValueError("Give --prompt or --prompt-column, not both.")
    if output and as_json:
        raise ValueError("Give --output or --json, not both.")
    check_output(output, source)
    columns = [prompt_column] if prompt_column else []
    rows = open_rows(texts, source, text_column, format, encoding, columns)
    stream = Stream(load_pipeline(model, scorer, gpu_id, bias=False), text_column)

    from ..batch.ranking import RowRanker

    ranker = RowRanker(stream, limits, Tally(warn), prompt, prompt_column)
    rows = with_progress(rows) if source else rows
    if output:
        ranker.write(rows, output)
    else:
        for ranking in ranker.rankings(rows):
            if as_json:
                sys.stdout.writelines(_as_json(ranking, text_column))
            else:
                first = next(ranking)
                title = f"Prompt: {first.prompt}" if prompt_column else ""
                items = chain([first], ranking)
                show_candidates(((item.candidate, item.best) for item in items), title)
    finish(ranker.tally, output)
    if ranker.unanswered:
        if prompt_column or output:
            warn(f"Prompts without an acceptable answer: {ranker.unanswered:,}.")
        raise typer.Exit(Status.REFUSED)


def _as_json(ranking: Iterator["Ranked"], text_column: str) -> Iterator[str]:
    """The line that `Ranking.to_dict` would give, in pieces, with the prompt and other columns."""
    from ..generation.ranking import FORMAT_VERSION

    best = "null"
    for item in ranking:
        columns = dict(item.row.values)
        columns.pop(find_column(text_column, columns) or "", None)
        candidate = to_json(item.candidate | ({"columns": columns} if columns else {}))
        best = candidate if item.best else best
        opening = f'{{"format": {FORMAT_VERSION}, "prompt": {to_json(item.prompt)}, "candidates": ['
        yield (opening if item.place == 1 else ", ") + candidate
    yield f'], "best": {best}}}\n'
