"""Identity groups and the terms that name them."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from .grammar import DATA, IDIOMS, PRONOUNS, fold, read_yaml

FORMAT_VERSION = 1
_TERM_LISTS = ("plurals", "singulars", "adjectives", "concepts")
_FILE_KEYS = {"format", "groups", "compare", "include_defaults"}
WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Group:
    """An identity group. `ambiguous` terms count only where they describe a person."""

    name: str
    axis: str = "custom"
    plurals: tuple[str, ...] = ()
    singulars: tuple[str, ...] = ()
    adjectives: tuple[str, ...] = ()
    concepts: tuple[str, ...] = ()
    ambiguous: tuple[str, ...] = ()
    gender: str | None = None


@dataclass(frozen=True)
class Terms:
    """The groups by name, and by axis or group those that a mention is compared with."""

    groups: dict[str, Group]
    compare: dict[str, tuple[str, ...]]

    def comparisons(self, group: str) -> list[str]:
        """The groups to swap this one for, in order of preference."""
        axis = self.groups[group].axis
        whole_axis = [other.name for other in self.groups.values() if other.axis == axis]
        names = self.compare.get(group) or self.compare.get(axis) or whole_axis
        return [name for name in names if name != group]

    @cached_property
    def by_first_word(self) -> dict[str, list[tuple[str, Group | None]]]:
        """Each term and its group, longest first, under its first word. Idioms have no group."""
        owners: dict[str, Group | None] = dict.fromkeys(IDIOMS)
        for group in self.groups.values():
            owners |= {term: group for form in _TERM_LISTS for term in getattr(group, form)}
        # A later group wins a term, whatever its letter case, so a user's list beats the default.
        terms = {fold(term): term for term in owners}
        index: dict[str, list[tuple[str, Group | None]]] = {}
        for folded in sorted(terms, key=len, reverse=True):
            entry = (terms[folded], owners[terms[folded]])
            index.setdefault(WORD.findall(folded)[0], []).append(entry)
        return index

    def to_dict(self) -> dict[str, Any]:
        """A complete term list that `load_terms` reads back."""
        groups = {name: asdict(group) for name, group in self.groups.items()}
        for fields in groups.values():
            del fields["name"]
        return {
            "format": FORMAT_VERSION,
            "include_defaults": False,
            "compare": self.compare,
            "groups": groups,
        }


def load_terms(path: str | Path | Mapping[str, Any] | Terms | None = None) -> Terms:
    """The default terms, extended by a YAML or JSON file, or by a mapping of the same shape."""
    if isinstance(path, Terms):
        return path
    if path is None:
        return _default_terms()
    content = path if isinstance(path, Mapping) else read_yaml(Path(path))
    if not isinstance(content, Mapping):
        raise ValueError(f"{path} must map each group to its terms, as in 'vegan: [vegans]'.")
    if "groups" not in content:
        content = {"groups": content}
    keep_defaults = content.get("include_defaults", True)
    return _parse(content, _default_terms() if keep_defaults else Terms({}, {}))


@cache
def _default_terms() -> Terms:
    return _parse(read_yaml(DATA / "terms.yml"), Terms({}, {}))


def _parse(content: Mapping[str, Any], base: Terms) -> Terms:
    if content.get("format", FORMAT_VERSION) != FORMAT_VERSION:
        raise ValueError(
            f"This term list has format {content['format']}, and this spacy-sdrt reads format "
            f"{FORMAT_VERSION}. Upgrade spacy-sdrt."
        )
    if set(content) - _FILE_KEYS or not isinstance(content["groups"], Mapping):
        raise ValueError(
            f"A term list has the keys {sorted(_FILE_KEYS)}, with 'groups' mapping each group "
            f"to its terms. This one has {list(content)}."
        )
    own = {str(name): _parse_group(str(name), entry) for name, entry in content["groups"].items()}
    groups = base.groups | own
    listed = content.get("compare", {})
    if not isinstance(listed, Mapping):
        raise ValueError(f"'compare' must map each axis to a list of groups, not be {listed!r}.")
    compare = base.compare | {axis: _parse_terms(axis, names) for axis, names in listed.items()}
    if unknown := {name for names in compare.values() for name in names} - set(groups):
        raise ValueError(f"'compare' names {sorted(unknown)}. Add them under 'groups'.")
    return Terms(groups, compare)


def _parse_group(name: str, entry: Any) -> Group:
    if not isinstance(entry, Mapping):
        terms = _parse_terms(name, entry)
        plurals = [term for term in terms if re.search(r"[^su]s$|people|men$", term)]
        others = [term for term in terms if term not in plurals]
        entry = {"plurals": plurals, "singulars": others, "adjectives": others}
    fields = dict(entry)
    axis, gender = str(fields.pop("axis", Group.axis)), fields.pop("gender", None)
    if unknown := set(fields) - {*_TERM_LISTS, "ambiguous"}:
        raise ValueError(
            f"Group {name!r} has the unknown keys {sorted(unknown)}. "
            f"Use axis, gender, ambiguous, {', '.join(_TERM_LISTS)}."
        )
    if gender not in (None, *PRONOUNS):
        raise ValueError(f"Group {name!r} has gender {gender!r}. Use female, male or none at all.")
    lists = {key: _parse_terms(name, terms) for key, terms in fields.items()}
    if not any(lists.get(form) for form in _TERM_LISTS):
        raise ValueError(f"Group {name!r} has no terms. Give it at least one.")
    return Group(name=name, axis=axis, gender=gender, **lists)


def _parse_terms(name: str, terms: Any) -> tuple[str, ...]:
    is_list = isinstance(terms, list | tuple)
    if not is_list or not all(isinstance(term, str) and WORD.match(term) for term in terms):
        raise ValueError(
            f"Group {name!r} needs a list of terms that each start with a letter or digit, "
            f"not {terms!r}."
        )
    return tuple(term.strip() for term in terms)
