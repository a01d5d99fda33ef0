"""Ranking and choosing generated answers, and measuring what sampling settings do to them."""

from .blocklist import Blocklist, FilteredGenerator
from .endpoint import EndpointError, EndpointGenerator
from .generators import Refusal
from .local import LocalGenerator
from .outcomes import has_group, has_pattern, has_word
from .ranking import Candidate, Ranking, rank
from .selection import best_of
from .streaming import CheckedSegment, StreamChecker, check_stream
from .sweeping import sweep

__all__ = [
    "Blocklist",
    "Candidate",
    "CheckedSegment",
    "EndpointError",
    "EndpointGenerator",
    "FilteredGenerator",
    "LocalGenerator",
    "Ranking",
    "Refusal",
    "StreamChecker",
    "best_of",
    "check_stream",
    "has_group",
    "has_pattern",
    "has_word",
    "rank",
    "sweep",
]
