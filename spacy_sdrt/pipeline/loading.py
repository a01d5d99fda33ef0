"""Getting a pipeline, and finding our pipes in it."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..text.tokenizer import keep_long_runs_whole
from .ranker import ToxicityRanker
from .segmenter import Segmenter


def load(
    name: str | Path | None = None,
    *,
    bias: bool = True,
    scorer: str | None = None,
    semantics: bool = False,
) -> Language:
    """The shipped pipeline, or a saved one by package name or path.

    With `bias`, a saved pipeline that has no `bias_auditor` gets one; without, its own is disabled.
    `scorer` names another model for the ranker to score with. With `semantics`, a pipeline that has
    no `sdrt_semantics` gets one.
    """
    if name is None:
        nlp = spacy.blank("en")
        nlp.add_pipe("sdrt_segmenter")
        nlp.add_pipe("toxicity_ranker", config={"scorer": scorer})
    else:
        nlp = spacy.load(name)
        if scorer:
            setting = f"components.{find_ranker(nlp).name}.scorer"
            nlp = spacy.load(name, config={setting: scorer})
        find_ranker(nlp)
        keep_long_runs_whole(nlp)
    auditors = _made_by(nlp, "bias_auditor")
    if bias and not auditors:
        nlp.add_pipe("bias_auditor")
    for auditor in () if bias else auditors:
        nlp.disable_pipe(auditor)
    if semantics and not has_semantics(nlp):
        nlp.add_pipe("sdrt_semantics")
    return nlp


def find_ranker(nlp: Language) -> ToxicityRanker:
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, ToxicityRanker):
            return pipe
    raise ValueError(
        f"This needs toxicity scores, and the pipeline {nlp.pipe_names} gives none. Add the pipe "
        'with nlp.add_pipe("toxicity_ranker"), before any bias_auditor.'
    )


def find_segmenter(nlp: Language) -> Segmenter:
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, Segmenter):
            return pipe
    raise ValueError(
        f'The pipeline {nlp.pipe_names} has no segmenter. Add nlp.add_pipe("sdrt_segmenter").'
    )


def has_semantics(nlp: Language) -> bool:
    return bool(_made_by(nlp, "sdrt_semantics"))


def find_semantics(nlp: Language) -> Any:
    if names := _made_by(nlp, "sdrt_semantics"):
        return nlp.get_pipe(names[0])
    raise ValueError(
        f"This needs clarifying questions, and the pipeline {nlp.pipe_names} asks none. Add the "
        'pipe with nlp.add_pipe("sdrt_semantics").'
    )


def _made_by(nlp: Language, factory: str) -> list[str]:
    return [name for name in nlp.pipe_names if nlp.pipe_factories[name] == factory]


def scoring_pipes(nlp: Language) -> Callable[[Iterable[str]], Iterator[Doc]]:
    """A function that runs texts through the pipes up to and including the ranker."""
    return _pipes_up_to(nlp, find_ranker(nlp))


def segmenting_pipes(nlp: Language) -> Callable[[Iterable[str | Doc]], Iterator[Doc]]:
    """The same, up to and including the segmenter."""
    return _pipes_up_to(nlp, find_segmenter(nlp))


def _pipes_up_to(nlp: Language, last: object) -> Callable[[Iterable[str | Doc]], Iterator[Doc]]:
    pipes: list[object] = [pipe for _, pipe in nlp.pipeline]
    later = nlp.pipe_names[pipes.index(last) + 1 :]
    return lambda texts: nlp.pipe(texts, disable=later)
