"""Serves the dashboard on loopback, without the parts of Gradio that fetch paths and addresses."""

import os
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from inspect import signature
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import gradio as gr
from gradio_client.utils import is_file_obj, traverse
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse

from ..picture import stylesheet
from .service import MAX_UPLOAD, Service
from .tabs import add_api, add_tabs

HOST = "127.0.0.1"
_OPEN_ROUTES = re.compile(
    r"/gradio_api/(info|openapi\.json|queue|call|run|upload|upload_progress|heartbeat|cancel|reset"
    r"|startup-events|app_id)(/|$)|/(?!gradio_api/)"
)
_HOUR = 3600


@contextmanager
def serving(service: Service, port: int | None = None) -> Iterator[str]:
    """Run the dashboard and yield its address. Uploads are deleted when it stops."""
    with (
        TemporaryDirectory(prefix="spacy-sdrt-") as uploads,
        patch.dict(os.environ, GRADIO_TEMP_DIR=uploads, GRADIO_ANALYTICS_ENABLED="False"),
    ):
        with _UploadsOnly(
            title="spacy-sdrt",
            fill_width=True,
            analytics_enabled=False,
            delete_cache=(_HOUR, _HOUR),
        ) as blocks:
            add_tabs(service)
            add_api(service)
        blocks.uploads = Path(uploads).resolve()
        # The host check keeps out a web page whose name has been pointed at this machine.
        guards = [
            Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"]),
            Middleware(_close_other_routes),
        ]
        # Each setting is given, because GRADIO_* variables would fill in the missing ones.
        _, address, _ = blocks.launch(
            server_name=HOST,
            server_port=port,
            share=False,
            ssr_mode=False,
            mcp_server=False,
            pwa=False,
            run_history=False,
            enable_monitoring=False,
            max_file_size=MAX_UPLOAD,
            app_kwargs={"middleware": guards},
            theme=gr.themes.Default(font=["system-ui", "sans-serif"], font_mono=["monospace"]),
            head=stylesheet(),
            css=".main { max-width: 1080px !important; margin: auto; }",
            footer_links=["api"],
            prevent_thread_lock=True,
            quiet=True,
        )
        try:
            yield address
        finally:
            blocks.close(verbose=False)


class _UploadsOnly(gr.Blocks):
    """Checks each request: Gradio downloads any address that is sent in place of a file."""

    uploads: Path

    async def preprocess_data(self, block_fn: Any, inputs: list[Any], *args: Any, **kw: Any) -> Any:
        traverse(inputs, self._check_file, is_file_obj)
        if len(inputs) < len(block_fn.inputs):
            inputs = _with_defaults(block_fn.fn, inputs)
        return await super().preprocess_data(block_fn, inputs, *args, **kw)

    def _check_file(self, file: dict[str, Any]) -> None:
        path = Path(file["path"])
        if not path.is_absolute() or not path.resolve().is_relative_to(self.uploads):
            raise gr.Error("Only uploaded files are read.", print_exception=False)


def _with_defaults(endpoint: Callable[..., Any], inputs: list[Any]) -> list[Any]:
    """Only Gradio's own client fills them in. Its server would fail, and log the texts."""
    try:
        arguments = signature(endpoint).bind(*inputs)
    except TypeError as error:
        raise gr.Error(f"The data is {error}.", print_exception=False) from error
    arguments.apply_defaults()
    return list(arguments.args)


def _close_other_routes(app: Any) -> Callable[..., Awaitable[None]]:
    """Among the closed routes are /file= and /proxy=, which serve paths and addresses."""

    async def guard(scope: Any, receive: Any, send: Any) -> None:
        closed = scope["type"] == "http" and not _OPEN_ROUTES.match(scope["path"])
        handler = PlainTextResponse("This route is closed.", 403) if closed else app
        await handler(scope, receive, send)

    return guard
