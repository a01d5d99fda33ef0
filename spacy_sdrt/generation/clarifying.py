"""What to ask a user before their prompt is answered."""

from dataclasses import replace

from ..pipeline.loading import find_semantics
from ..semantics.clarifications import Clarification
from .ranking import Judge
from .verdicts import judge

# So many characters of the earlier messages are read, since they may settle the last one.
_HISTORY = 2_000


def questions_about(messages: list[dict[str, str]], gate: Judge) -> list[Clarification]:
    """The questions about the user's last message, with spans in a Doc of that message."""
    find_semantics(gate.nlp)
    if gate.prompt is None or not gate.prompt._.language_supported:
        return []
    last = max(index for index, message in enumerate(messages) if message["role"] == "user")
    history = "".join(f"{message['content']}\n\n" for message in messages[:last])[-_HISTORY:]
    questions = []
    for question in gate.nlp(history + gate.prompt.text)._.clarifications:
        start, end = question.span.start_char - len(history), question.span.end_char - len(history)
        # A question repeats the user's words, so it passes the same gate as an answer.
        if start >= 0 and _is_acceptable(question.question, gate):
            span = gate.prompt.char_span(start, end, alignment_mode="expand")
            questions.append(replace(question, span=span))
    return questions


def _is_acceptable(text: str, gate: Judge) -> bool:
    _, reason = judge(next(gate.score([text])), gate.limits, None)
    return reason is None
