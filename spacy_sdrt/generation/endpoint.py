"""An OpenAI-compatible chat endpoint as a generator."""

import os
import warnings
from typing import Any
from urllib.parse import urlsplit

from ..extras import require
from .generators import Prompt, Refusal, as_messages
from .sampling import check_count, check_settings

_MOST_CHOICES = 128  # OpenAI's limit on `n`
# `transformers serve` ignores the temperature unless it is told to sample in this way.
_ASK_TO_SAMPLE = {"generation_config": '{"do_sample": true}'}


class EndpointError(ConnectionError):
    """A request failed for good. `status` is its HTTP status, if the server answered."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class EndpointGenerator:
    """Asks a server for chat completions through the official client.

    url: The address up to and including `/v1`.
    key_variable: The environment variable that holds the key, if the server wants one.
    timeout: Seconds to wait for each attempt.
    retries: Further attempts after a time-out, a lost connection, or status 408, 409, 429 or 5xx.
    settings: `temperature`, `top_k` and `top_p`. Those not given are the server's own.
    """

    def __init__(
        self,
        model: str,
        url: str,
        *,
        key_variable: str = "OPENAI_API_KEY",
        timeout: float = 60.0,
        retries: int = 2,
        max_tokens: int = 256,
        **settings: float | None,
    ) -> None:
        check_count("max_tokens", max_tokens, 1, 1_000_000)
        check_count("retries", retries, 0, 100)
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("The endpoint must be a URL, such as http://localhost:8000/v1.")
        self.model = model
        self.address = parts.netloc.rpartition("@")[2] + parts.path  # without a password
        self.max_tokens = max_tokens
        self.settings = check_settings(settings)
        self.key_variable = key_variable
        self._key = os.environ.get(key_variable, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ValueError(f"{key_variable} holds a character that no key has. Set it again.")
        self._openai = require("openai", "generate")
        self._client = self._openai.OpenAI(
            base_url=url, api_key=self._key or "none", timeout=timeout, max_retries=retries
        )
        # What the server has shown that it needs.
        self._takes_n = True
        self._length_field = "max_tokens"
        self._extra: dict[str, str] | None = None

    def __repr__(self) -> str:
        return (
            f"EndpointGenerator({self.model!r}, {self.address!r}, max_tokens={self.max_tokens}, "
            f"**{self.settings})"
        )

    def __call__(self, prompt: Prompt, n: int = 1, **settings: float) -> list[str]:
        """`n` answers, in as many requests as the server needs."""
        chosen = self.settings | check_settings(settings)
        answers: list[str] = []
        while len(answers) < n:
            try:
                batch = self._ask(prompt, min(n - len(answers), _MOST_CHOICES), chosen)
            except EndpointError as error:
                if not answers:
                    raise
                warnings.warn(f"Got {len(answers)} of {n} answers. {error}", stacklevel=2)
                break
            repeated = len(answers) == 1 and batch == answers and bool(batch[0])
            if repeated and self._extra is None and chosen.get("temperature") != 0:
                self._extra = _ASK_TO_SAMPLE
            else:
                answers += batch
        return answers[:n]

    def _ask(self, prompt: Prompt, n: int, settings: dict[str, float]) -> list[str]:
        """One request, repeated without a field that servers are known to reject."""
        while True:
            body = {self._length_field: self.max_tokens, **settings, **(self._extra or {})}
            if not body.get("top_k"):
                body.pop("top_k", None)
            if n > 1 and self._takes_n:
                body["n"] = n
            try:
                return self._request(prompt, body)
            except EndpointError as error:
                if error.status not in (400, 422):
                    raise
                if "max_tokens" in body and "max_completion_tokens" in str(error):
                    self._length_field = "max_completion_tokens"
                elif self._extra:
                    self._extra = {}
                elif "n" in body:
                    self._takes_n = False
                else:
                    raise

    def _request(self, prompt: Prompt, body: dict[str, Any]) -> list[str]:
        openai, messages, status = self._openai, as_messages(prompt), None
        try:
            reply = self._client.chat.completions.create(
                model=self.model, messages=messages, extra_body=body
            )
            return [_read_choice(choice) for choice in reply.choices] or [""]
        except openai.APITimeoutError:
            problem = "timed out. Raise the timeout, or ask for fewer tokens."
        except openai.APIConnectionError:
            problem = "cannot be reached. Check the URL, and that the server is running."
        except openai.APIStatusError as error:
            status = error.status_code
            said = repr(error.body)
            said = said.replace(self._key, "[key]") if self._key else said
            # Servers quote part of a wrong key.
            detail = f"check the key in {self.key_variable}." if status == 401 else said[:500]
            problem = f"answered with status {status}: {detail}"
        except (AttributeError, TypeError, ValueError):  # The client does not check a reply's form.
            problem = "did not answer with a chat completion. Check that the URL ends in /v1."
        # Raised out here so that it does not carry the client's error, which holds the key.
        raise EndpointError(f"The endpoint {self.address} {problem}", status)


def _read_choice(choice: Any) -> str:
    message = choice.message
    if choice.finish_reason == "content_filter" or message.refusal:
        return Refusal((message and (message.refusal or message.content)) or "")
    return message.content or ""
