"""The options that choose a generator, shared by `best-of`, `sweep` and `serve`."""

from dataclasses import dataclass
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
MaxTokens = Annotated[int, typer.Option("--max-tokens", min=1, help="The longest answer.")]
Seed = Annotated[int | None, typer.Option("--seed", help="Makes a local model repeatable.")]
Blocked = Annotated[
    Path | None, typer.Option("--blocked", help="A file of blocked words or phrases, one a line.")
]


@dataclass(frozen=True)
class Server:
    """Where a generator that is not local is asked, and how."""

    endpoint: Annotated[
        str | None,
        typer.Option(help="An OpenAI-compatible server, as in http://localhost:8000/v1."),
    ] = None
    key_variable: Annotated[
        str, typer.Option(help="The environment variable with the endpoint's key.")
    ] = "OPENAI_API_KEY"
    timeout: Annotated[float, typer.Option(min=0.001, help="Seconds for each request.")] = 60
    retries: Annotated[int, typer.Option(min=0, help="Repeats of a failed request.")] = 2


def load_generator(
    name: str, server: Server, max_tokens: int, seed: int | None, **settings: Any
) -> "Generator":
    from ..generation import EndpointGenerator, LocalGenerator, names

    if server.endpoint is not None:
        if seed is not None:
            raise ValueError("--seed works only with a local model. Leave it out with --endpoint.")
        return EndpointGenerator(
            name,
            server.endpoint,
            key_variable=server.key_variable,
            timeout=server.timeout,
            retries=server.retries,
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
