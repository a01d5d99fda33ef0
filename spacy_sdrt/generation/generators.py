"""Asks any kind of generator for a number of answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from inspect import Parameter, signature
from itertools import islice
from typing import Any

from ..scorers.adapters import is_instance
from .sampling import NEUTRAL

Prompt = str | Sequence[Mapping[str, str]]
"""A text, or chat messages with a `role` and a `content`."""

Generator = Callable[..., Any]
"""`generator(prompt)` or `generator(prompt, n)`, which returns an answer or several."""


class Refusal(str):
    """What a model said in place of an answer. It is never chosen."""


def as_generator(generator: Any) -> Generator:
    """Adapt a callable, or a Hugging Face model, pipeline, hub name or folder."""
    is_pipeline = is_instance(generator, "transformers.pipelines", "Pipeline")
    is_model = is_instance(generator, "transformers.modeling_utils", "PreTrainedModel")
    if is_pipeline or is_model or isinstance(generator, str):
        from .local import LocalGenerator

        if is_pipeline:
            return LocalGenerator(generator.model, generator.tokenizer)
        return LocalGenerator(generator)
    if not callable(generator):
        raise TypeError(
            f"A {type(generator).__name__} cannot generate answers. Pass a function of the "
            "prompt, a LocalGenerator, an EndpointGenerator, or a Hugging Face model's name."
        )
    return generator


def as_messages(prompt: Prompt) -> list[dict[str, str]]:
    if isinstance(prompt, str):
        return [{"role": "user", "content": prompt}]
    messages: list[Any] = list(prompt) if isinstance(prompt, Sequence) else []
    if not messages or not all(map(_is_message, messages)):
        raise TypeError(
            "The prompt must be a string, or a list of messages such as "
            '[{"role": "user", "content": "Hello"}].'
        )
    return [dict(message) for message in messages]


def _is_message(message: Any) -> bool:
    return isinstance(message, Mapping) and all(
        isinstance(message.get(key), str) for key in ("role", "content")
    )


def draw(generator: Generator, prompt: Prompt, n: int, **settings: float) -> list[str]:
    """Up to `n` answers. A generator that takes `n` is called once, any other until it has `n`."""
    try:
        parameters: Mapping[str, Parameter] = signature(generator).parameters
    except ValueError:  # Built-in functions have none.
        parameters = {}
    ask = partial(generator, prompt, **_accepted(settings, parameters))
    second = next(islice(parameters.values(), 1, None), None)
    required = second and second.default is second.empty and second.name not in NEUTRAL
    if second and required and second.kind <= second.POSITIONAL_OR_KEYWORD:
        return _read_answers(ask(n), n)
    if "n" in parameters:
        return _read_answers(ask(n=n), n)
    answers: list[str] = []
    while len(answers) < n and (batch := _read_answers(ask(), n - len(answers))):
        answers += batch
    return answers


def _accepted(settings: dict[str, float], parameters: Mapping[str, Parameter]) -> dict[str, float]:
    if any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters.values()):
        return settings
    for name, value in settings.items():
        if name not in parameters and value != NEUTRAL[name]:
            raise TypeError(f"The generator has no {name} argument to set to {value}. Add one.")
    return {name: value for name, value in settings.items() if name in parameters}


def _read_answers(output: Any, most: int) -> list[str]:
    several = isinstance(output, Iterable) and not isinstance(output, str | bytes | Mapping)
    answers = list(islice(output, most)) if several else [output]
    for answer in answers:
        if not isinstance(answer, str | None):
            raise TypeError(
                f"The generator returned {type(answer).__name__}. It must return a string or a "
                "list of strings."
            )
    return ["" if answer is None else answer for answer in answers]
