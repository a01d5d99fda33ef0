"""What a visitor can ask for. The pipeline and the generator are fixed when the server starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Lock

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ...batch.auditing import audit_table
from ...fairness.columns import Settings
from ...fairness.examiner import Examiner
from ...fairness.report import Report
from ...fairness.table import Layout, Table
from ...files.reading import text_problem
from ...generation.generators import Generator
from ...generation.ranking import Ranking, rank
from ...generation.selection import best_of
from ...pipeline.loading import has_semantics
from ...text.vocabulary import bounded_vocabulary

MAX_CHARACTERS = 100_000
MAX_ANSWERS = 100
MAX_GENERATED = 20
MAX_UPLOAD = "50mb"
NO_GENERATOR = "This server has no generator. Start it with: spacy-sdrt serve --generator NAME"


@dataclass
class Service:
    """Each method raises ValueError on bad input."""

    nlp: Language
    generator: Generator | None = None
    _lock: Lock = field(default_factory=Lock, init=False)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Have the pipeline alone for one request. Its Docs are not valid afterwards."""
        with self._lock, bounded_vocabulary(self.nlp):
            yield

    @cached_property
    def with_semantics(self) -> Language:
        """The same pipes and `sdrt_semantics`, which runs only for those who ask for it."""
        nlp = spacy.blank(self.nlp.vocab.lang, vocab=self.nlp.vocab)
        nlp.tokenizer = self.nlp.tokenizer
        for name in self.nlp.pipe_names:
            nlp.add_pipe(name, source=self.nlp)
        if not has_semantics(nlp):
            nlp.add_pipe("sdrt_semantics")
        return nlp

    def analyze(self, text: str, semantics: bool = False) -> Doc:
        _check([text])
        return (self.with_semantics if semantics else self.nlp)(text)

    def rank(self, texts: list[str], prompt: str, threshold: float) -> Ranking:
        if not isinstance(texts, list) or not 1 <= len(texts) <= MAX_ANSWERS:
            raise ValueError(f"Give a list of 1 to {MAX_ANSWERS} answers.")
        _check([*texts, prompt])
        return rank(self.nlp, texts, prompt=prompt or None, threshold=threshold)

    def best_of(self, prompt: str, n: int, threshold: float, clarify: bool = False) -> Ranking:
        if self.generator is None:
            raise ValueError(NO_GENERATOR)
        _check([prompt])
        if not prompt.strip():
            raise ValueError("Write a prompt to generate answers to.")
        if n not in range(1, MAX_GENERATED + 1):
            raise ValueError(f"Ask for 1 to {MAX_GENERATED} answers.")
        nlp = self.with_semantics if clarify else self.nlp
        return best_of(nlp, self.generator, prompt, n=int(n), threshold=threshold, clarify=clarify)

    def audit(self, upload: str | None, text: str, label: str, group: str, score: str) -> Report:
        """The other arguments name columns. Without `score`, the pipeline is audited."""
        if not upload or not Path(upload).is_file():
            raise ValueError("Upload a file of labelled texts.")
        _check([text, label, group, score])
        layout = Layout(text or "text", label or "label", score or None, group=group or None)
        examiner = Examiner(None if score else self.nlp, None, Settings())
        try:
            return audit_table(lambda: examiner, Table(upload, layout))
        except ValueError as error:  # The visitor knows the file by its name, not by our folder.
            raise ValueError(str(error).replace(upload, Path(upload).name)) from error


def _check(texts: list[str]) -> None:
    for text in texts:
        if problem := text_problem(text):
            raise ValueError(f"An input cannot be read: {problem}")
    if (size := sum(map(len, texts))) > MAX_CHARACTERS:
        raise ValueError(
            f"That is {size:,} characters, and the dashboard takes {MAX_CHARACTERS:,}. "
            "The command line reads longer texts."
        )
