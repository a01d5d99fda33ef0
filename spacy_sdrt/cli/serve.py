"""`spacy-sdrt serve`."""

import signal
import time
from contextlib import suppress
from typing import Annotated

import typer

from ..extras import require
from . import generating, options
from .loading import load_pipeline

EXAMPLE = """\
spacy-sdrt serve
spacy-sdrt serve --port 8080 --generator HuggingFaceTB/SmolLM2-135M-Instruct"""


def serve(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default the first free one from 7860.")
    ] = None,
    generator: generating.Name = "",
    *,
    server: generating.Server,
    max_tokens: generating.MaxTokens = 256,
    model: options.Model = None,
    scorer: options.Scorer = None,
    gpu_id: options.GpuId = -1,
) -> None:
    """Serve a dashboard that only this machine can reach."""
    if server.endpoint and not generator:
        raise ValueError("--endpoint needs --generator, the name of the model to ask it for.")
    require("gradio", "dashboard")
    from ..display.dashboard.server import serving
    from ..display.dashboard.service import Service

    service = Service(load_pipeline(model, scorer, gpu_id))
    if generator:
        service.generator = generating.load_generator(generator, server, max_tokens, None)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that uploads are deleted.
    with serving(service, port) as address, suppress(KeyboardInterrupt):
        typer.echo(f"The dashboard is at {address} (Ctrl+C stops it).")
        while True:
            time.sleep(3600)
