"""Exit statuses, and errors as one message without a traceback."""

import errno
import io
import os
import sys
import traceback
from collections.abc import Callable
from enum import IntEnum
from functools import wraps
from typing import Any

import typer

from ..display.escapes import printable

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_MAKE_ROOM = ". Make room beside the output and in the temporary folder, then run this again."


class Status(IntEnum):
    """What a non-zero exit status means."""

    REFUSED = 1  # The command worked, and its verdict is no.
    BAD_INPUT = 2
    BAD_ROWS = 3
    QUESTION = 4  # The prompt is ambiguous, so a question stands in place of an answer.
    CRASHED = 5  # Python's own status for this is 1, which a script would read as a verdict.


def warn(message: str) -> None:
    """Write a line to standard error."""
    typer.echo(printable(message), err=True)


def with_clear_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Wrap a command so that bad input ends it with a message and `Status.BAD_INPUT`."""

    @wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):  # It may lack a text's characters.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            command(*args, **kwargs)
        except (BrokenPipeError, typer.Exit):
            raise  # typer handles these, and ends quietly on a broken pipe, as `| head` needs.
        except (ValueError, OSError, ImportError) as error:
            if os.environ.get("SPACY_SDRT_TRACEBACK"):
                raise
            is_full = getattr(error, "errno", None) in _DISK_FULL
            warn(f"Error: {error}{_MAKE_ROOM if is_full else ''}")
            raise typer.Exit(Status.BAD_INPUT) from error
        except Exception as error:
            for line in traceback.format_exc().splitlines():
                warn(line)
            raise typer.Exit(Status.CRASHED) from error

    return run
