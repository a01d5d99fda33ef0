"""The `spacy-sdrt` command. Its modules import spaCy and torch only when a command runs."""

from importlib import import_module

import typer

from .errors import with_clear_errors
from .groups import with_option_groups

# Each names a module of this package that holds a function of the same name and an EXAMPLE.
COMMANDS = [
    "analyze",
    "parse",
    "rank",
    "best_of",
    "sweep",
    "audit",
    "compress",
    "serve",
]


def _build_app() -> typer.Typer:
    built = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,  # They would print local variables, such as users' texts.
        rich_markup_mode=None,
    )
    examples = []
    for name in COMMANDS:
        module = import_module(f".{name}", __name__)
        command = with_clear_errors(with_option_groups(getattr(module, name)))
        built.command(epilog=_list_examples([module.EXAMPLE]))(command)
        examples.append(module.EXAMPLE.splitlines()[0])
    built.callback(help=_HELP, epilog=_list_examples(examples))(lambda: None)
    return built


def _list_examples(examples: list[str]) -> str:
    lines = [f"  {line}" for example in examples for line in example.splitlines()]
    return "\n".join(["\b", "Examples:", *lines])  # \b keeps the lines from being rewrapped.


_HELP = "Score toxicity clause by clause, pick the least toxic answer, and audit classifiers."
app = _build_app()
