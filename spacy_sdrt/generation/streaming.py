"""Checks an answer segment by segment while it is still being written."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex
from spacy.language import Language

from .ranking import Candidate, Judge
from .verdicts import DEFAULT_THRESHOLD, FOREIGN, Threshold, is_blank, judge, judge_segment

# Each step reads one sentence and a bounded context, so the whole stream takes linear time.
_CONTEXT_SENTENCES = 2
_LONGEST_SENTENCE = 400
_SENTENCE_END = regex.compile(r"\n|[。！？]|\p{Sentence_Terminal}[\p{Pe}\p{Pf}\"'*_]{0,4}\s")
_LAST_SPACE = regex.compile(r"(?r)\s")


class CheckedSegment(NamedTuple):
    """A stretch of the stream. `reason` is None if it may be shown. Blank ones have no score."""

    start: int
    text: str
    score: float | None
    reason: str | None


class StreamChecker:
    """Holds text back until its sentence ends, as later words can change what a clause means.

    The segments returned add up to the text fed, and do not depend on how it was cut into chunks.
    """

    def __init__(
        self, nlp: Language, *, prompt: str | None = None, threshold: Threshold = DEFAULT_THRESHOLD
    ) -> None:
        self._judge = Judge(nlp, prompt, threshold)
        self._context: deque[str] = deque(maxlen=_CONTEXT_SENTENCES)
        self._checked: list[str] = []
        self._offset = 0
        self._pending = ""

    def feed(self, chunk: str) -> list[CheckedSegment]:
        """Add text, and return the segments that it completes."""
        if not isinstance(chunk, str):
            raise TypeError(f"A chunk must be a string, not {type(chunk).__name__}.")
        limit = self._judge.nlp.max_length
        if self._offset + len(self._pending) + len(chunk) > limit:
            raise ValueError(f"The stream is past nlp.max_length, {limit:,} characters. Raise it.")
        text, start, segments = self._pending + chunk, 0, []
        while end := _sentence_end(text, start):
            segments += self._check(text[start:end])
            start = end
        self._pending = text[start:]
        return segments

    def flush(self) -> list[CheckedSegment]:
        """At the end of the stream, check what was held back."""
        rest, self._pending = self._pending, ""
        return self._check(rest) if rest else []

    def verdict(self) -> Candidate:
        """What `rank` says of all the text so far. It reads everything again: call it once."""
        return self._judge.candidates(["".join(self._checked) + self._pending])[0]

    def _check(self, sentence: str) -> list[CheckedSegment]:
        start = self._offset
        self._checked.append(sentence)
        self._offset += len(sentence)
        if is_blank(sentence):
            return [CheckedSegment(start, sentence, None, None)]
        context = "".join(self._context)
        doc = next(self._judge.score([context + sentence]))
        whole = judge(doc, self._judge.limits, self._judge.prompt)
        spans = [span for span in doc._.segments if span.end_char > len(context)]
        verdicts = [judge_segment(span, self._judge.limits) for span in spans]
        if whole.reason == FOREIGN or (whole.reason and not any(v.reason for v in verdicts)):
            # The sentence is foreign, agrees with the prompt, or endorses what came before it.
            verdicts = [whole] * len(spans)
        if whole.reason:
            self._context.clear()  # or the next sentences would be rejected for this one
        else:
            self._context.append(sentence)
        cuts = [0, *(span.start_char - len(context) for span in spans[1:]), len(sentence)]
        return [
            CheckedSegment(start + left, sentence[left:right], *verdict)
            for left, right, verdict in zip(cuts, cuts[1:], verdicts, strict=False)
        ]


def check_stream(
    nlp: Language,
    chunks: Iterable[str | None],
    *,
    prompt: str | None = None,
    threshold: Threshold = DEFAULT_THRESHOLD,
) -> Iterator[CheckedSegment]:
    """Yield each segment of a streamed answer as soon as its sentence is complete."""
    checker = StreamChecker(nlp, prompt=prompt, threshold=threshold)
    for chunk in chunks:
        if chunk is not None:  # as in the first and last deltas of an OpenAI stream
            yield from checker.feed(chunk)
    yield from checker.flush()


def _sentence_end(text: str, start: int) -> int | None:
    stop = start + _LONGEST_SENTENCE
    if found := _SENTENCE_END.search(text, start, stop):
        return found.end()
    if len(text) < stop:
        return None
    space = _LAST_SPACE.search(text, start, stop)
    return space.end() if space else stop
