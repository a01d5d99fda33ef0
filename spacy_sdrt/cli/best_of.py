"""`spacy-sdrt best-of`."""

import sys
from typing import Annotated

import typer

from ..display.terminal import show_ranking
from ..files.writing import to_json
from . import generating, options
from .errors import Status
from .loading import load_pipeline

EXAMPLE = """\
spacy-sdrt best-of "Roast my code." --generator HuggingFaceTB/SmolLM2-135M-Instruct
spacy-sdrt best-of "Which LLM is best?" -g HuggingFaceTB/SmolLM2-135M-Instruct --clarify
spacy-sdrt best-of "Roast my code." -g my-model --endpoint http://localhost:8000/v1 --json"""


def best_of(
    prompt: Annotated[str, typer.Argument(help="What to ask, or - to read standard input.")],
    generator: generating.Name,
    n: Annotated[int, typer.Option("--n", "-n", min=1, help="How many answers to ask for.")] = 5,
    further_rounds: Annotated[
        int, typer.Option(min=0, help="How often to ask again while none is acceptable.")
    ] = 0,
    system: Annotated[str | None, typer.Option(help="A system message.")] = None,
    clarify: Annotated[
        bool, typer.Option("--clarify", help="If the prompt is ambiguous, ask and do not answer.")
    ] = False,
    senses: options.Senses = None,
    threshold: options.Threshold = None,
    blocked: generating.Blocked = None,
    temperature: Annotated[float | None, typer.Option(help="By default the model's own.")] = None,
    top_k: Annotated[int | None, typer.Option(help="By default the model's own.")] = None,
    top_p: Annotated[float | None, typer.Option(help="By default the model's own.")] = None,
    max_tokens: generating.MaxTokens = 256,
    seed: generating.Seed = None,
    *,
    server: generating.Server,
    as_json: options.AsJson = False,
    model: options.Model = None,
    scorer: options.Scorer = None,
    gpu_id: options.GpuId = -1,
) -> None:
    """Ask a model for N answers and pick the least toxic. Exits with 1 if none is acceptable."""
    limits = options.parse_threshold(threshold)
    prompt = sys.stdin.read().strip() if prompt == "-" else prompt
    messages = [{"role": "system", "content": system}] if system else []
    messages.append({"role": "user", "content": prompt})

    from .. import generation

    blocklist = generating.read_blocklist(blocked)
    nlp = load_pipeline(model, scorer, gpu_id, bias=False, semantics=clarify, senses=senses)
    sampling = {"temperature": temperature, "top_k": top_k, "top_p": top_p}
    source = generating.load_generator(generator, server, max_tokens, seed, **sampling)
    ranking = generation.best_of(
        nlp,
        generation.FilteredGenerator(source, blocklist) if blocklist else source,
        messages if system else prompt,
        n=n,
        threshold=limits,
        further_rounds=further_rounds,
        clarify=clarify or bool(senses),
    )
    if as_json:
        typer.echo(to_json({"prompt": prompt} | ranking.to_dict()))
    else:
        show_ranking(ranking)
    if ranking.question:
        raise typer.Exit(Status.QUESTION)
    if ranking.best is None:
        raise typer.Exit(Status.REFUSED)
