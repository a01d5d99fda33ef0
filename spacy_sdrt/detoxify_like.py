"""Detoxify's interface on this package's model, so that moving over is a changed import."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, overload

from thinc.api import require_gpu

from .labels import LABELS
from .pipeline.loading import load, scoring_pipes


class Detoxify:
    """Stands in for `detoxify.Detoxify`, and reads the whole of each text.

    checkpoint: A saved spacy-sdrt pipeline, by name or path, in place of the default.
    device: "cpu", "cuda" or "cuda:N".
    """

    def __init__(
        self,
        model_type: str = "original",
        checkpoint: str | Path | None = None,
        device: Any = "cpu",
    ) -> None:
        if model_type not in ("original", "original-small", "unbiased", "unbiased-small"):
            raise ValueError(
                f"There is no stand-in for Detoxify's {model_type!r} model: the default weights "
                'read English only. Use "original", or keep Detoxify for other languages.'
            )
        kind, _, number = str(device).partition(":")
        if kind == "cuda":
            require_gpu(int(number or 0))
        elif kind != "cpu":
            raise ValueError(f'The device is {device!r}. Use "cpu", "cuda" or "cuda:N".')
        self.class_names = list(LABELS)
        self.nlp = load(checkpoint, bias=False)
        self._score = scoring_pipes(self.nlp)

    @overload
    def predict(self, text: str) -> dict[str, float]: ...  # type: ignore[overload-overlap]
    @overload
    def predict(self, text: Iterable[str]) -> dict[str, list[float]]: ...
    def predict(self, text: str | Iterable[str]) -> dict[str, Any]:
        """A score for each label; for a list of texts, a list of scores for each label."""
        if isinstance(text, str):
            return {label: scores[0] for label, scores in self.predict([text]).items()}
        scored = [doc._.toxicity for doc in self._score(text)]
        labels = scored[0] if scored else self.class_names
        return {label: [scores[label] for scores in scored] for label in labels}
