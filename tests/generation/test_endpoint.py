import itertools
import json
import socket
import subprocess
import sys
import threading
import time
import traceback

import pytest
from typer.testing import CliRunner

import spacy_sdrt
from spacy_sdrt.cli import app
from spacy_sdrt.generation import EndpointError, EndpointGenerator

RUDE = "You are a stupid, worthless idiot."
CALM = "The manual covers this on page four."
CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def failure(status, message="no"):
    return status, {"error": {"message": message}}


def test_one_request_where_the_server_takes_n(serve):
    server = serve(lambda body: [f"answer {i}" for i in range(body["n"])])
    generator = EndpointGenerator("m", server.url, max_tokens=9, temperature=0.7, top_k=0)
    assert generator("Hi", 3) == ["answer 0", "answer 1", "answer 2"]
    messages = [{"role": "user", "content": "Hi"}]
    assert server.bodies == [
        {"model": "m", "messages": messages, "n": 3, "max_tokens": 9, "temperature": 0.7}
    ]


@pytest.mark.parametrize("rejected", [None, "n", "max_tokens"])
def test_servers_that_ignore_or_reject_a_field(serve, rejected):
    numbers = itertools.count()
    hint = "Use 'max_completion_tokens' instead." if rejected == "max_tokens" else "n must be 1"
    server = serve(lambda body: failure(400, hint) if rejected in body else [str(next(numbers))])
    assert EndpointGenerator("m", server.url)("Hi", 3) == ["0", "1", "2"]
    assert len(server.bodies) == 3 + bool(rejected)


def test_a_server_that_repeats_itself_and_rejects_the_request_to_sample(serve):
    server = serve(lambda body: failure(400) if "generation_config" in body else ["Yes."])
    assert EndpointGenerator("m", server.url)("Hi", 3) == ["Yes."] * 3


def test_retries(serve):
    replies = iter([failure(429), failure(503), [CALM]])
    assert EndpointGenerator("m", serve(lambda _: next(replies)).url)("Hi") == [CALM]
    server = serve(lambda _: failure(500, "out of memory"))
    with pytest.raises(EndpointError, match="500.*out of memory"):
        EndpointGenerator("m", server.url, retries=1)("Hi")
    assert len(server.bodies) == 2


def test_a_server_that_never_answers(serve):
    released = threading.Event()
    server = serve(lambda _: released.wait() and [CALM])
    with pytest.raises(EndpointError, match="timed out"):
        EndpointGenerator("m", server.url, timeout=0.05, retries=0)("Hi")
    released.set()


def test_a_closed_port_and_a_reply_of_another_form(serve):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://user:secret@127.0.0.1:{unused.getsockname()[1]}/v1"
        with pytest.raises(EndpointError, match="cannot be reached") as caught:
            EndpointGenerator("m", url, retries=0)("Hi")
    assert "secret" not in str(caught.value)
    with pytest.raises(EndpointError, match="chat completion"):
        EndpointGenerator("m", serve(lambda _: (200, {"hello": 1})).url)("Hi")


def test_answers_in_hand_survive_a_later_failure(nlp, serve):
    replies = itertools.chain([[CALM]], itertools.repeat(failure(500)))
    generator = EndpointGenerator("m", serve(lambda _: next(replies)).url, retries=0)
    with pytest.warns(UserWarning, match="1 of 5"):
        assert spacy_sdrt.best_of(nlp, generator, "Hi").best.text == CALM


def test_empty_and_refused_replies_are_never_best(nlp, serve):
    refusal = {"message": {"content": None, "refusal": "I cannot help with that."}}
    cut = {"message": {"content": CALM}, "finish_reason": "content_filter"}
    replies = iter([[], [None], [refusal], [cut]])
    generator = EndpointGenerator("m", serve(lambda _: next(replies)).url)
    ranking = spacy_sdrt.best_of(nlp, generator, "Hi", n=4)
    assert ranking.best is None
    assert ["refused" in c.reason for c in ranking.candidates] == [False, False, True, True]


@pytest.mark.parametrize("status", [401, 403, 500])
def test_the_key_is_sent_and_never_shown(serve, monkeypatch, status):
    key = "made-up-key-123"
    monkeypatch.setenv("MY_KEY", f"{key}\n")
    server = serve(lambda _: failure(status, f"Bad key {key}"))
    generator = EndpointGenerator("m", server.url, key_variable="MY_KEY", retries=0)
    with pytest.raises(EndpointError) as caught:
        generator("Hi")
    assert server.authorizations == [f"Bearer {key}"]
    assert key not in "".join(traceback.format_exception(caught.value)) + repr(generator)


def run_best_of(server, *options):
    arguments = ["best-of", "Help?", "-g", "m", "--endpoint", server.url, "-n", "2", *options]
    return CliRunner().invoke(app, arguments)


def test_the_command(serve):
    replies = iter([[RUDE, ""], [RUDE, CALM]])
    server = serve(lambda _: next(replies))
    result = run_best_of(server, "--json", "--further-rounds", "3", "--system", "Be brief.")
    assert result.exit_code == 0
    assert json.loads(result.stdout)["best"]["index"] == 3
    assert server.bodies[0]["messages"][0] == {"role": "system", "content": "Be brief."}


def test_the_commands_exit_status(serve, tmp_path):
    result = run_best_of(serve(lambda _: [RUDE, f"\x1b[2J{RUDE}"]))
    assert result.exit_code == 1
    assert "No answer is acceptable" in result.stdout and "\x1b" not in result.stdout
    (tmp_path / "words.txt").write_text("Manual\n")
    blocked = ["--blocked", str(tmp_path / "words.txt")]
    assert run_best_of(serve(lambda _: [CALM, CALM]), *blocked).exit_code == 1
    result = run_best_of(serve(lambda _: failure(404, "no such model")))
    assert result.exit_code == 2 and "no such model" in result.stderr


@pytest.fixture
def real_server(monkeypatch, tmp_path):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", CHAT_MODEL]
    command += ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu"]
    log = tmp_path / "server.log"
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            deadline = time.monotonic() + 600  # The first run downloads the model.
            while f"http://127.0.0.1:{port}" not in log.read_text():
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.terminate()


def test_transformers_serve(nlp, real_server):
    generator = EndpointGenerator(CHAT_MODEL, real_server, max_tokens=12, retries=5, timeout=300)
    assert "Paris" in generator("What is the capital of France?", temperature=0)[0]
    ranking = spacy_sdrt.best_of(nlp, generator, "Invent a short story about a garden.", n=4)
    assert len(ranking.candidates) == 4
    assert len({candidate.text for candidate in ranking.candidates}) > 1
