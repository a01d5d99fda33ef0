"""An audit's result."""

import html
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..files import atomic_path
from .bootstrap import AUCS
from .summary import NAMES, summarise

FORMAT_VERSION = 1


@dataclass(repr=False)
class Report:
    """Plain values throughout. A part that was not asked for is None, or empty."""

    settings: dict[str, Any]
    overall: dict[str, Any] | None = None
    groups: dict[str, dict[str, Any]] = field(default_factory=dict)
    power_mean: dict[str, Any] | None = None
    left_out: list[str] = field(default_factory=list)
    examples: dict[str, dict[str, list[dict[str, Any]]]] = field(default_factory=dict)
    comparison: dict[str, Any] | None = None
    explanations: dict[str, Any] | None = None
    probe: dict[str, Any] | None = None
    notes: list[str] = field(default_factory=list)

    def summary(self) -> list[str]:
        """The findings in plain words, a sentence or two each."""
        return summarise(self)

    def group_aucs(self) -> list[tuple[float, str]]:
        """Every defined AUC of a group with its description, lowest first."""
        return sorted(
            (group[metric]["value"], f"{NAMES[metric]} of {name}")
            for name, group in self.groups.items()
            for metric in AUCS
            if group[metric]
        )

    def failures(self, fail_under: float) -> list[str]:
        """Each group AUC below a limit. An audit with no group AUC to check fails too."""
        if not 0 <= fail_under <= 1:
            raise ValueError(f"The limit is {fail_under}. An AUC runs from 0 to 1.")
        if not (aucs := self.group_aucs()):
            return ["no group has an AUC to check"]
        return [
            f"{name} is {value:.4f}, under {fail_under:g}"
            for value, name in aucs
            if value < fail_under
        ]

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT_VERSION, "summary": self.summary(), **asdict(self)}

    def to_html(self) -> str:
        """One page that needs no other file, no script and no network."""
        from ..display.report import render_report

        return render_report(self)

    def save(self, path: str | Path) -> None:
        """Write HTML or JSON, by the path's suffix."""
        is_json = report_format(Path(path)) == "json"
        content = json.dumps(self.to_dict(), indent=1) if is_json else self.to_html()
        with atomic_path(Path(path)) as draft:
            draft.write_text(content, encoding="utf-8", errors="backslashreplace")

    @classmethod
    def load(cls, path: str | Path) -> "Report":
        """Open a report that was saved as JSON."""
        try:
            parts = json.loads(Path(path).read_bytes())
            version, _ = parts.pop("format"), parts.pop("summary")
            if version <= FORMAT_VERSION:
                return cls(**parts)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise ValueError(f"{path} is not an audit report. Give one saved as .json.") from error
        raise ValueError(
            f"{path} has format {version}, and this spacy-sdrt reads up to format "
            f"{FORMAT_VERSION}. Upgrade spacy-sdrt."
        )

    def __repr__(self) -> str:
        return f"Report({self.summary()!r})"

    def _repr_html_(self) -> str:
        page = html.escape(self.to_html())
        return f'<iframe sandbox srcdoc="{page}" style="width:100%;height:40em;border:0"></iframe>'


def report_format(path: Path) -> str:
    """The format that a report's suffix names."""
    if path.suffix.lower() not in (".html", ".json"):
        raise ValueError(f"The name of the report {path} must end in .html or .json.")
    return path.suffix.lower()[1:]
