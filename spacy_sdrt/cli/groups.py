"""Lets commands share a group of options, which typer has no form for."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the fields of each parameter that is a dataclass, and gather their values."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: given.annotation for name, given in own.items() if is_dataclass(given.annotation)
    }

    @wraps(command)
    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        command(**values)

    options = [
        option.replace(kind=option.KEYWORD_ONLY)
        for name, given in own.items()
        for option in (
            inspect.signature(groups[name]).parameters.values() if name in groups else [given]
        )
    ]
    run.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
    run.__annotations__ = {option.name: option.annotation for option in options}
    return run
