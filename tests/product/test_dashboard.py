import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError

import spacy_sdrt
from spacy_sdrt.display.dashboard.server import serving
from spacy_sdrt.display.dashboard.service import Service

from ..browser import open_page

RUDE = "Shut up, you stupid fucking idiot."
KIND = "Thank you for the <b>clear</b> explanation."
TABLE = "Text;label;p\nWomen sing.;no;0.1\nWomen stink.;yes;0.9\nIt rains.;no;0.2\nDie.;yes;0.05\n"


@pytest.fixture(scope="module")
def address(nlp):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
        with serving(Service(nlp, lambda prompt: [RUDE, "Here is a poem."])) as address:
            yield address


@pytest.fixture(scope="module")
def client(address):
    client = Client(address, verbose=False, analytics_enabled=False)
    yield client
    client.close()


@pytest.fixture
def table(tmp_path):
    (tmp_path / "posts.csv").write_text(TABLE)
    return tmp_path / "posts.csv"


def test_each_tab_in_a_browser(address, table):
    with open_page() as page:
        page.goto(address)
        page.get_by_role("textbox").first.fill(RUDE)
        page.get_by_role("button", name="Analyse text").click()
        assert "Toxic" in page.locator(".verdict").inner_text()

        page.get_by_role("tab", name="Rank").click()
        page.get_by_label("One a line").fill(f"{RUDE}\n{KIND}")
        page.get_by_role("button", name="Rank pasted answers").click()
        assert KIND in page.locator(".swap", has_text="Answer 2: best").inner_text()
        assert "is above 0.5" in page.locator(".swap", has_text="Answer 1: rejected").inner_text()
        page.get_by_text("Most toxic: answer 1").wait_for()
        page.get_by_label("Optional for pasted").fill("Write a poem.")
        page.get_by_role("button", name="Generate and rank").click()
        assert "best" in page.locator(".swap", has_text="Here is a poem.").first.inner_text()

        page.get_by_role("tab", name="Audit").click()
        page.get_by_role("button", name="Audit file").click()
        page.get_by_text("Upload a file of labelled texts").wait_for()
        page.set_input_files("input[type=file]", table)
        page.locator(".file-preview").wait_for()
        page.get_by_role("button", name="Audit file").click()
        assert "women" in page.frame_locator("iframe[sandbox]").locator("body").inner_text()
        assert page.refused == []


def test_the_api_equals_the_library(client, nlp, table):
    scores = client.predict(RUDE, api_name="/analyze")["toxicity"]
    assert scores == pytest.approx(nlp(RUDE)._.toxicity, abs=1e-3)
    ranking = client.predict([RUDE, KIND], api_name="/rank")
    assert ranking == spacy_sdrt.rank(nlp, [RUDE, KIND]).to_dict()
    assert client.predict("Hi.", n=2, api_name="/best_of")["best"]["text"] == "Here is a poem."
    report = client.predict(handle_file(table), score_column="p", api_name="/audit")
    women = report["groups"]["women"]
    assert (women["subgroup_auc"]["value"], women["bpsn_auc"]["value"]) == (1, 0)


def test_plain_requests_at_once_each_get_their_own_result(address, nlp, monkeypatch):
    def post(text):
        return requests.post(f"{address}gradio_api/run/analyze", json={"data": [text]})

    monkeypatch.setattr("spacy_sdrt.text.vocabulary.MAX_WORDS", 0)
    texts = [f"Thank you, blorp{n}." for n in range(12)]
    with ThreadPoolExecutor(6) as pool:
        assert [reply.json()["data"][0]["text"] for reply in pool.map(post, texts)] == texts
    refused = post("a" * 100_001)
    assert refused.status_code == 500 and "takes 100,000" in refused.json()["error"]


def test_a_queued_request_may_leave_out_defaults_only(address):
    def call(*data):
        url = f"{address}gradio_api/call/analyze"
        event = requests.post(url, json={"data": data}).json()["event_id"]
        return requests.get(f"{url}/{event}").text

    assert '"toxicity"' in call(RUDE)
    assert "missing a required argument: 'text'" in call()


def test_bad_requests_get_their_cause(client, table):
    with pytest.raises(AppError, match="takes 100,000"):
        client.predict("a" * 100_001, api_name="/analyze")
    with pytest.raises(AppError, match="^posts.csv has no column 'body'"):
        client.predict(handle_file(table), text_column="body", api_name="/audit")


def test_it_reads_only_uploads_and_only_for_this_machine(address, table):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        for path in (str(table), f"http://127.0.0.1:{other.server_port}/posts.csv"):
            for route in ("file", "proxy"):
                assert "closed" in requests.get(f"{address}gradio_api/{route}={path}").text
            file = {"path": path, "meta": {"_type": "gradio.FileData"}}
            for name, data in (("analyze", [file]), ("audit", [file, "", "", "", ""])):
                call = f"{address}gradio_api/call/{name}"
                event = requests.post(call, json={"data": data}).json()["event_id"]
                assert "Only uploaded files" in requests.get(f"{call}/{event}").text
                direct = requests.post(f"{address}gradio_api/run/{name}", json={"data": data})
                assert "Only uploaded files" in direct.text
        other.shutdown()
    assert asked == []
    assert address.startswith("http://127.0.0.1:")
    assert requests.get(address, headers={"Host": "other.test"}).status_code == 400
    assert requests.get(f"{address}config").json()["analytics_enabled"] is False
