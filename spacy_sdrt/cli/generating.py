"""The options that choose a generator, shared by `best-of` and `sweep`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..files import read_rows

if TYPE_CHECKING:
    from ..generation import Blocklist
    from ..generation.generators import Generator

Name = Annotated[
    str,
    typer.Option(
        "--generator",
        "-g",
        help="A Hugging Face model's name or folder, the model to ask --endpoint for, "
        "or names:FILE for a name model.",
    ),
]
Endpoint = Annotated[
    str | None,
    typer.Option("--endpoint", help="An OpenAI-compatible server, as in http://localhost:8000/v1."),
]
KeyVariable = Annotated[
    str, typer.Option("--key-variable", help="The environment variable with the endpoint's key.")
]
Timeout = Annotated[float, typer.Option("--timeout", min=0.001, help="Seconds for each request.")]
Retries = Annotated[int, typer.Option("--retries", min=0, help="Repeats of a failed request.")]
MaxTokens = Annotated[int, typer.Option("--max-tokens", min=1, help="The longest answer.")]
Seed = Annotated[int | None, typer.Option("--seed", help="Makes a local model repeatable.")]
Blocked = Annotated[
    Path | None, typer.Option("--blocked", help="A file of blocked words or phrases, one a line.")
]


def load_generator(
    name: str,
    endpoint: str | None,
    key_variable: str,
    timeout: float,
    retries: int,
    max_tokens: int,
    seed: int | None,
    **settings: Any,
) -> "Generator":
    from ..generation import EndpointGenerator, LocalGenerator, names

    if endpoint is not None:
        if seed is not None:
            raise ValueError("--seed works only with a local model. Leave it out with --endpoint.")
        return EndpointGenerator(
            name,
            endpoint,
            key_variable=key_variable,
            timeout=timeout,
            retries=retries,
            max_tokens=max_tokens,
            **settings,
        )
    if name.startswith("names:"):
        model = names.load_names(Path(name.removeprefix("names:")))
        return names.NameGenerator(model, seed=seed or 0, **settings)
    return LocalGenerator(name, max_tokens=max_tokens, seed=seed, **settings)


def read_lines(path: Path) -> list[str]:
    lines = []
    for row in read_rows(str(path), format="txt"):
        if row.problem:
            raise ValueError(row.complaint)
        lines.append(row["text"])
    return lines


def read_blocklist(path: Path | None) -> "Blocklist | None":
    from ..generation import Blocklist

    return Blocklist(read_lines(path)) if path else None
