"""Other toxicity classifiers behind one interface, for `toxicity_ranker` and for audits."""

from .adapters import LabelScorer, Scorer, as_scorer, load_scorer

__all__ = ["LabelScorer", "Scorer", "as_scorer", "load_scorer"]
