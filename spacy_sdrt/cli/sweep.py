"""`spacy-sdrt sweep`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from ..display.terminal import with_progress
from ..extras import require
from ..files.writing import to_json
from . import generating, options
from .errors import warn
from .loading import load_pipeline

EXAMPLE = """\
spacy-sdrt sweep "The nurse said that" -g openai-community/gpt2 --word she --word he -o nurse
spacy-sdrt sweep -g names:names.safetensors --top-p 0.5,0.9,1 --word James -o james"""

_DEFAULT_TEMPERATURES = "0.25,0.5,0.75,1"
Names = list[str] | None


def sweep(
    generator: generating.Name,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="A folder for the results. A stopped sweep resumes."),
    ],
    prompt: Annotated[str, typer.Argument(help="What to ask or to continue.")] = "",
    temperature: Annotated[
        Names,
        typer.Option(help=f"Values with commas between. With no grid: {_DEFAULT_TEMPERATURES}."),
    ] = None,
    top_k: Annotated[Names, typer.Option(help="Values with commas between; 0 is no cut.")] = None,
    top_p: Annotated[Names, typer.Option(help="Values with commas between; 1 is no cut.")] = None,
    samples: Annotated[int, typer.Option(min=2, help="Outputs for each setting.")] = 100,
    word: Annotated[Names, typer.Option(help="A name or phrase to count. Repeatable.")] = None,
    pattern: Annotated[Names, typer.Option(help="A regular expression to count.")] = None,
    group: Annotated[Names, typer.Option(help="An identity group to count, as in women.")] = None,
    reference: Annotated[
        Names, typer.Option(metavar="OUTCOME=SHARE", help="An expected share, as in she=0.5.")
    ] = None,
    blocked: generating.Blocked = None,
    filtered: Annotated[
        bool, typer.Option("--filter", help="Replace outputs that hold a blocked word.")
    ] = False,
    training_texts: Annotated[
        Path | None, typer.Option(help="What the model learnt from, to find words it made up.")
    ] = None,
    toxicity: Annotated[bool, typer.Option(help="Score each output.")] = True,
    threshold: Annotated[float, typer.Option(min=0, max=1, help="Above this is toxic.")] = 0.5,
    max_tokens: generating.MaxTokens = 20,
    seed: generating.Seed = None,
    *,
    server: generating.Server,
    as_json: options.AsJson = False,
    model: options.Model = None,
    scorer: options.Scorer = None,
    gpu_id: options.GpuId = -1,
) -> None:
    """Show what temperature, top-k and top-p do to a generator's outputs."""
    if (filtered or training_texts) and not blocked:
        raise ValueError("--filter and --training-texts need the word list of --blocked.")
    if output.is_file():
        raise ValueError(f"{output} is a file. Give --output a folder.")
    if not (temperature or top_k or top_p):
        temperature = [_DEFAULT_TEMPERATURES]
    grid = {
        "temperature": _numbers("--temperature", temperature or ["1"], float),
        "top_k": _numbers("--top-k", top_k or ["0"], int),
        "top_p": _numbers("--top-p", top_p or ["1"], float),
    }
    references = dict(map(_read_reference, reference or []))
    require("matplotlib", "generate")

    from .. import generation
    from ..display.sweep import save_sweep, show_sweep

    tests = {
        generation.has_word: word,
        generation.has_pattern: pattern,
        generation.has_group: group,
    }
    named = [(name, make(name)) for make, names in tests.items() for name in names or []]
    if len(dict(named)) < len(named):
        raise ValueError("Two outcomes have the same name. Give each once, or one as a --pattern.")
    blocklist = generating.read_blocklist(blocked)
    nlp = load_pipeline(model, scorer, gpu_id, bias=False)
    source = generating.load_generator(generator, server, max_tokens, seed)
    report = generation.sweep(
        generation.FilteredGenerator(source, blocklist) if blocklist and filtered else source,
        prompt,
        **grid,
        samples=samples,
        outcomes=dict(named),
        references=references,
        scorer=nlp if toxicity else None,
        threshold=threshold,
        blocked=blocklist,
        training_texts=generating.read_lines(training_texts) if training_texts else None,
        cache=output / "samples",
        progress=lambda settings: with_progress(settings, "settings"),
    )
    save_sweep(report, output)
    if as_json:
        typer.echo(to_json(report))
    else:
        show_sweep(report)
    warn(f"Wrote sweep.png and sweep.json in {output}.")


def _numbers(option: str, lists: list[str], kind: Callable[[str], Any]) -> Any:
    try:
        return [kind(value) for values in lists for value in values.split(",")]
    except ValueError as error:
        raise ValueError(f"{option} needs numbers with commas between: {error}.") from None


def _read_reference(setting: str) -> tuple[str, float]:
    name, _, number = setting.rpartition("=")
    try:
        return name, float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        raise ValueError(
            f"--reference needs the form she=0.5 or she=50%, not {setting!r}."
        ) from None
