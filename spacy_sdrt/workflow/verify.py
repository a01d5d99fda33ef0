"""Check the corpora. `spacy project assets` reports a wrong checksum and still succeeds."""

import hashlib
from pathlib import Path

import smart_open

from ..corpora.files import GZIP_ERRORS


def verify(corpora: Path, checksums: Path) -> None:
    """Compare each corpus file that CHECKSUMS lists with its SHA-256, taken after gunzipping."""
    lines = checksums.read_text(encoding="utf-8").splitlines()
    wanted = dict(line.split("  ")[::-1] for line in lines if line and not line.startswith("#"))
    checked, wrong = 0, []
    for path in sorted(corpora.glob("*/*/*")):
        name = path.relative_to(corpora).as_posix()
        if expected := wanted.get(name) or wanted.get(name.removesuffix(".gz")):
            if _checksum(path) != expected:
                wrong.append(name)
            checked += 1
    if wrong:
        raise ValueError(
            f"These files in {corpora} do not match {checksums}: {', '.join(wrong)}. Delete them "
            "and run `spacy project assets` again."
        )
    if not checked:
        raise FileNotFoundError(
            f"{corpora} holds none of the corpora. Fetch them with `spacy project assets`, "
            "or set --vars.corpora to the folder that holds them."
        )
    print(f"{checked} files match their checksums.")


def _checksum(path: Path) -> str | None:
    try:
        with smart_open.open(path, "rb") as file:
            return hashlib.sha256(file.read()).hexdigest()
    except GZIP_ERRORS:
        return None
