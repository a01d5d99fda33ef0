"""Finding and opening corpus files, which may be gzipped."""

import gzip
import json
import tarfile
import zlib
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import IO, Any, ParamSpec, TypeVar

import smart_open

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
GZIP_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile)
# What reading a file of another shape leads to.
_MISREADINGS = (ValueError, LookupError, TypeError, AttributeError, tarfile.TarError, *GZIP_ERRORS)


def corpus_reader(read: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Give a damaged file one clear error, wherever in `read` it comes to light."""

    @wraps(read)
    def checked(*args: Arguments.args, **settings: Arguments.kwargs) -> Result:
        try:
            return read(*args, **settings)
        except _MISREADINGS as error:
            raise ValueError(
                f"Cannot read a corpus with {read.__name__}({', '.join(map(str, args))}): "
                f"{type(error).__name__}: {error}. If a file is damaged, "
                "`spacy project run verify` names it; fetch it again."
            ) from error

    return checked


def find(folder: Path, pattern: str) -> list[Path]:
    """The files that match, one for each name: a plain copy wins over a gzipped one."""
    paths = [*folder.glob(pattern + ".gz"), *folder.glob(pattern)]
    return sorted({path.name.removesuffix(".gz"): path for path in paths}.values())


def locate(folder: Path, name: str) -> Path:
    if not (paths := find(folder, name)):
        raise missing(folder, name)
    return paths[0]


def missing(folder: Path, name: str) -> FileNotFoundError:
    return FileNotFoundError(
        f"There is no {name} in {folder}. Fetch the corpora with `spacy project assets`, "
        "or set --vars.corpora to the folder that holds them."
    )


def open_text(path: Path, mode: str = "r", encoding: str = "utf-8") -> IO[str]:
    opened: IO[str] = smart_open.open(path, mode, encoding=encoding)
    return opened


def read_text(path: Path) -> str:
    try:
        with open_text(path, encoding="utf-8-sig") as file:
            return file.read()
    except UnicodeError:
        raise ValueError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except GZIP_ERRORS as error:
        raise ValueError(f"{path} is cut short or not gzipped ({error}). Copy it again.") from None


def read_lines(path: Path) -> list[str]:
    """Only line feeds and carriage returns end a line, unlike in `str.splitlines`."""
    text = read_text(path)
    return text.removesuffix("\n").split("\n") if text else []


def read_json(folder: Path, name: str) -> Any:
    return json.loads(read_text(locate(folder, name)))


def read_jsonl(folder: Path, name: str) -> list[Any]:
    return [json.loads(line) for line in read_lines(locate(folder, name)) if line.strip()]


def archived(folder: Path, is_wanted: Callable[[Path], bool]) -> Iterator[tuple[str, str]]:
    """The stem and the text of each wanted file in the folder's `.tar.gz` archives."""
    for path in folder.glob("*.tar.gz"):
        with tarfile.open(path) as archive:
            for member in archive:
                if is_wanted(name := Path(member.name)) and (file := archive.extractfile(member)):
                    yield name.stem, file.read().decode()
