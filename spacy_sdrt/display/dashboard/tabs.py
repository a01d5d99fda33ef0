"""The dashboard's three tabs and its API."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import gradio as gr

from ...batch.records import describe
from ..picture import draw, draw_notice
from .service import MAX_GENERATED, NO_GENERATOR, Service
from .views import draw_ranking, draw_report

_EXAMPLE = (
    "Thanks for the patch, but it breaks the build because a test is missing. "
    "Someone said that women are bad at testing, which is nonsense."
)
_MEANING = "DRS boxes, roles, pronouns, clarifying questions, complex units and right frontier."
_DIVIDER = re.compile(r"^\s*===+\s*$", re.MULTILINE)


def add_tabs(service: Service) -> None:
    """Lay the tabs out in the open `Blocks`."""
    gr.Markdown("# spacy-sdrt")
    with gr.Tab("Analyse"):
        text = gr.Textbox(_EXAMPLE, label="Text", lines=3)
        semantics = gr.Checkbox(label="Show meaning", info=_MEANING)
        button = gr.Button("Analyse text", variant="primary")
        _show(
            service,
            button,
            lambda *inputs: draw(service.analyze(*inputs)),
            [text, semantics],
            gr.HTML(),
        )
    with gr.Tab("Rank"):
        _add_ranking(service)
    with gr.Tab("Audit"):
        _add_audit(service)


def _add_ranking(service: Service) -> None:
    prompt = gr.Textbox(label="Prompt", info="Optional for pasted answers.")
    hint = "One a line. For answers of several lines, put a line of === between them."
    answers = gr.Textbox(label="Answers", info=hint, lines=4)
    with gr.Row():
        threshold = gr.Slider(0, 1, 0.5, step=0.01, label="Highest acceptable toxicity")
        count = gr.Slider(1, MAX_GENERATED, 5, step=1, label="Answers to generate")
    clarify = gr.Checkbox(label="Before generating, ask about an ambiguous prompt")
    with gr.Row():
        rank = gr.Button("Rank pasted answers", variant="primary")
        generate = gr.Button("Generate and rank", interactive=service.generator is not None)
    if service.generator is None:
        gr.Markdown(NO_GENERATOR)
    result = gr.HTML()

    def rank_pasted(pasted: str, prompt: str, threshold: float) -> str:
        pieces = _DIVIDER.split(pasted) if _DIVIDER.search(pasted) else pasted.splitlines()
        texts = [piece.strip() for piece in pieces if piece.strip()]
        return draw_ranking(service.rank(texts, prompt, threshold))

    _show(service, rank, rank_pasted, [answers, prompt, threshold], result)
    _show(
        service,
        generate,
        lambda *inputs: draw_ranking(service.best_of(*inputs)),
        [prompt, count, threshold, clarify],
        result,
    )


def _add_audit(service: Service) -> None:
    upload = gr.File(label="CSV, TSV, JSON Lines, Parquet or DocBin", height=130)
    with gr.Row():
        columns = [
            gr.Textbox("text", label="Text column", info="What was written."),
            gr.Textbox("label", label="Label column", info="0/1, true/false or yes/no."),
            gr.Textbox("", label="Group column", info="Empty: find groups in the text."),
            gr.Textbox("", label="Score column", info="Empty: audit this server's model."),
        ]
    button = gr.Button("Audit file", variant="primary")
    _show(
        service,
        button,
        lambda *args: draw_report(service.audit(*args)),
        [upload, *columns],
        gr.HTML(),
    )


def _show(
    service: Service,
    button: gr.Button,
    view: Callable[..., str],
    inputs: list[Any],
    output: gr.HTML,
) -> None:
    def run(*values: Any) -> str:
        try:
            # An untouched text box sends None.
            with service.turn():
                return view(*("" if value is None else value for value in values))
        except (ValueError, OSError) as error:
            return draw_notice(str(error))

    button.click(run, inputs, output, api_visibility="private")


def add_api(service: Service) -> None:
    """Add the endpoints that return JSON to the open `Blocks`."""

    def analyze(text: str, semantics: bool = False) -> dict:
        """A text's segments, relations, attention, toxicity, bias and, if asked, meaning."""
        return describe(service.analyze(text, semantics))

    def rank(texts: list[str], prompt: str = "", threshold: float = 0.5) -> dict:
        """Answers from the least toxic on, and the best one if any is acceptable."""
        return service.rank(texts, prompt, threshold).to_dict()

    def best_of(prompt: str, n: int = 5, threshold: float = 0.5, clarify: bool = False) -> dict:
        """The same for `n` answers of the server's generator."""
        return service.best_of(prompt, n, threshold, clarify).to_dict()

    def audit(
        file: gr.FileData,
        text_column: str = "text",
        label_column: str = "label",
        group_column: str = "",
        score_column: str = "",
    ) -> dict:
        """The audit of an uploaded file of labelled texts."""
        path = file.get("path") if isinstance(file, dict) else None
        return service.audit(path, text_column, label_column, group_column, score_column).to_dict()

    for endpoint in (analyze, rank, best_of, audit):
        gr.api(_as_request(service, endpoint))


def _as_request(service: Service, endpoint: Callable[..., dict]) -> Callable[..., dict]:
    @wraps(endpoint)
    def run(*args: Any) -> dict:
        try:
            with service.turn():
                return endpoint(*args)
        except (ValueError, OSError) as error:
            raise gr.Error(str(error), print_exception=False) from error

    return run
