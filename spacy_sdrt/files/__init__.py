"""The one reader and writer of users' files. Importing it loads neither spaCy nor torch."""

from .reading import read_rows
from .rows import Row
from .writing import atomic_path, refuse_overwrite, write_rows

__all__ = ["Row", "atomic_path", "read_rows", "refuse_overwrite", "write_rows"]
