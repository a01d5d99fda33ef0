"""Best of N: asks a model for several answers and picks the least toxic."""

from dataclasses import replace
from typing import Any

from spacy.language import Language

from .clarifying import questions_about
from .generators import Prompt, Refusal, as_generator, as_messages, draw
from .ranking import MAX_CANDIDATES, Candidate, Judge, Ranking
from .sampling import check_count
from .verdicts import DEFAULT_THRESHOLD, Threshold

REFUSED = "the model or its server refused to answer"


def best_of(
    nlp: Language,
    generator: Any,
    prompt: Prompt,
    *,
    n: int = 5,
    threshold: Threshold = DEFAULT_THRESHOLD,
    further_rounds: int = 0,
    clarify: bool = False,
) -> Ranking:
    """Ask for `n` answers and rank them. `best` is None if none is acceptable.

    generator: A function of the prompt, or of the prompt and `n`; a `LocalGenerator` or an
        `EndpointGenerator`; or a Hugging Face model, pipeline, name or folder.
    prompt: A text, or chat messages. Answers are judged as replies to the user's last one.
    further_rounds: How often to ask for `n` more while no answer is acceptable.
    clarify: Check the prompt first with `sdrt_semantics`. If it is open to two readings, generate
        nothing and return a `question`.
    """
    check_count("n", n, 1, MAX_CANDIDATES)
    check_count("further_rounds", further_rounds, 0, MAX_CANDIDATES // n - 1)
    asked = [message["content"] for message in as_messages(prompt) if message["role"] == "user"]
    judge = Judge(nlp, asked[-1] if asked else None, threshold)
    questions = questions_about(as_messages(prompt), judge) if clarify else None
    if questions:
        return Ranking([], None, questions)
    generator = as_generator(generator)
    candidates: list[Candidate] = []
    for _ in range(1 + further_rounds):
        answers = draw(generator, prompt, n)
        judged = judge.candidates([str(answer) for answer in answers], len(candidates))
        candidates += [
            replace(candidate, score=None, reason=REFUSED)
            if isinstance(answer, Refusal)
            else candidate
            for answer, candidate in zip(answers, judged, strict=True)
        ]
        if any(candidate.reason is None for candidate in candidates):
            break
    return replace(Ranking.of(candidates), clarifications=questions)
