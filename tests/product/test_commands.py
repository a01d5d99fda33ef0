import csv
import json
import shlex
import subprocess
import sys
from datetime import datetime
from importlib import import_module
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest
import typer
from typer.testing import CliRunner

import spacy_sdrt
from spacy_sdrt.batch import analysis
from spacy_sdrt.batch.stream import Stream
from spacy_sdrt.cli import COMMANDS, app

RUDE = "Shut up, you stupid fucking idiot."
KIND = "Thank you for the clear explanation."
GERMAN = "Das steht alles im Handbuch auf der vierten Seite."


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def write_jsonl(path, records):
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def test_help_loads_no_model_library():
    command = [sys.executable, "-X", "importtime", "-m", "spacy_sdrt.cli", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported and not imported & {"spacy", "torch", "pyarrow"}
    for name in COMMANDS:
        assert f"spacy-sdrt {name.replace('_', '-')}" in result.stdout


@pytest.mark.parametrize("name", COMMANDS)
def test_examples_parse_and_every_option_is_documented(name):
    command = typer.main.get_command(app).commands[name.replace("_", "-")]
    for example in import_module(f"spacy_sdrt.cli.{name}").EXAMPLE.splitlines():
        command.make_context(name, shlex.split(example)[2:])
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")
    options = [p.opts[0] for p in command.params if p.opts[0].startswith("--")]
    assert [option for option in options if f"`{option}" not in manual] == []


def test_analyze_prints_what_the_library_finds(run, nlp):
    texts = [RUDE, "Muslims pray here, because it is quiet.", ""]
    records = json_lines(run("analyze", "--json", *texts).stdout)
    for record, doc in zip(records, nlp.pipe(texts), strict=True):
        assert record["text"] == doc.text
        assert record["toxicity"] == pytest.approx(doc._.toxicity, abs=1e-3)
        assert record["attention"] == pytest.approx(doc._.attention, abs=1e-3)
        assert [s["text"] for s in record["segments"]] == [s.text for s in doc._.segments]
        assert [r["label"] for r in record["relations"]] == [r.label for r in doc._.relations]
    assert records[1]["bias"]["mentions"][0]["text"] == "Muslims"


def test_the_view_gives_verdicts_in_words(run):
    views = run("analyze", RUDE, KIND, GERMAN).stdout.split("\n\n")
    assert [view.split()[0] for view in views[:3]] == ["Toxic", "Not", "Unsupported"]


@pytest.mark.parametrize("args", [["analyze"], ["analyze", "--json"], ["rank"], ["rank", "--json"]])
def test_codes_and_markup_do_not_reach_the_terminal(run, args):
    output = run(*args, "You idiot \x1b]0;title\x07 \x9b2J [bold]x[/red]").output
    assert not set(output) & set("\x1b\x07\x9b")
    assert "[/red]" in output


def test_an_output_that_lacks_a_character_spells_it_out(run):
    result = CliRunner(charset="cp1252").invoke(app, ["analyze", "Well done 🎉"])
    assert result.exit_code == 0 and r"\U0001f389" in result.stdout


def test_standard_input(run):
    lines = json_lines(run("analyze", "--json", input="one\ntwo\n").stdout)
    table = json_lines(run("analyze", "--json", "--format", "csv", input="n,text\n1,one\n").stdout)
    assert [record["text"] for record in lines] == ["one", "two"]
    assert (table[0]["n"], table[0]["text"]) == ("1", "one")


def test_a_table_keeps_its_columns_order_and_bad_rows(run, nlp, tmp_path):
    source, output = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text(f'id;toxicity;Body\n007;a;{RUDE}\n8;b;"open\n9;c;=1+1\n')
    result = run("analyze", "-i", source, "--text-column", "body", "-o", output)
    assert result.exit_code == 3 and "in.csv, line 3" in result.stderr
    first, bad, formula = read_csv(output)
    assert list(first.values())[:3] == ["007", "a", RUDE]
    assert float(first["sdrt_toxicity"]) == pytest.approx(
        nlp(RUDE)._.toxicity["toxicity"], abs=1e-3
    )
    assert (bad["unread"], bad["sdrt_toxicity"]) == ('8;b;"open', "")
    assert formula["Body"] == "'=1+1"
    assert {path.name for path in tmp_path.iterdir()} == {"in.csv", "out.csv"}


def test_json_keeps_a_column_that_has_one_of_our_names(run, tmp_path):
    source = write_jsonl(tmp_path / "in.jsonl", [{"body": KIND, "text": 1, "toxicity": 2}])
    [record] = json_lines(run("analyze", "-i", source, "--text-column", "body", "--json").stdout)
    assert (record["text"], record["input_text"], record["input_toxicity"]) == (KIND, 1, 2)


def test_parquet_keeps_its_types(run, tmp_path):
    when = pyarrow.array([datetime(2024, 1, 2)], pyarrow.timestamp("ms"))
    table = pyarrow.table({"n": pyarrow.array([1], "int8"), "when": when, "text": [KIND]})
    pyarrow.parquet.write_table(table, tmp_path / "in.parquet")
    run("analyze", "-i", tmp_path / "in.parquet", "-o", tmp_path / "out.parquet")
    written = pyarrow.parquet.read_table(tmp_path / "out.parquet")
    assert written.select(table.column_names).equals(table)
    assert written.schema.field("sdrt_error").type == "string"


def test_an_overlong_text_is_a_bad_row(run, nlp, monkeypatch):
    monkeypatch.setattr(nlp, "max_length", 100)
    result = run("analyze", "--json", "a " * 60, KIND)
    long, short = json_lines(result.stdout)
    assert result.exit_code == 3 and "limit is 100" in long["error"] and short["toxicity"]


@pytest.mark.parametrize(("changed", "repeated"), [(None, 3), (1, 5)])
def test_an_interrupted_run_resumes(run, monkeypatch, tmp_path, changed, repeated):
    records = [{"text": f"Comment number {n}."} for n in range(6)]
    source, output = write_jsonl(tmp_path / "in.jsonl", records), tmp_path / "out.csv"
    result_of, analysed = analysis.result_of, []

    def interrupt_once(stream, row, doc):
        analysed.append(row)
        if len(analysed) == 4:
            raise KeyboardInterrupt
        return result_of(stream, row, doc)

    monkeypatch.setattr(analysis, "result_of", interrupt_once)
    assert run("analyze", "-i", source, "-o", output).exit_code == 130
    assert not output.exists()
    if changed:
        records[changed]["text"] = RUDE
        write_jsonl(source, records)
    assert run("analyze", "-i", source, "-o", output).exit_code == 0
    assert len(analysed) == 4 + repeated
    run("analyze", "-i", source, "-o", tmp_path / "fresh.csv")
    assert output.read_text() == (tmp_path / "fresh.csv").read_text()


def test_a_page_replaces_an_empty_file_and_an_earlier_page_of_any_name(run, tmp_path):
    page = tmp_path / "page"
    page.touch()
    for word in ("first", "second"):
        assert run("analyze", word, "--html", page).exit_code == 0 and word in page.read_text()


def test_results_are_not_reused_after_the_senses_change():
    def fingerprint(*senses):
        nlp = spacy_sdrt.load(semantics=True)
        nlp.get_pipe("sdrt_semantics").resolver.add_senses({"zork": list(senses)})
        return Stream(nlp).fingerprint()

    assert fingerprint("game", "word") == fingerprint("game", "word") != fingerprint("game", "cat")


def test_a_scorer_without_toxicity_gives_no_verdict(run, monkeypatch, tmp_path):
    def only_threats(spec):
        return lambda texts: [{"threat": 0.05} for _ in texts]

    monkeypatch.setattr("spacy_sdrt.scorers.adapters.load_scorer", only_threats)
    assert "No verdict the scorer gives only threat 0.05" in (
        run("analyze", KIND, "--scorer", "hf:threats").stdout
    )
    run("analyze", KIND, "--scorer", "hf:threats", "-o", tmp_path / "out.csv")
    [row] = read_csv(tmp_path / "out.csv")
    assert (row["sdrt_toxicity"], row["sdrt_threat"]) == ("", "0.05")


def test_forgetting_words_bounds_the_vocabulary_and_changes_no_result(run, nlp, monkeypatch):
    texts = [f"Women like zork{n}x, you idiot." for n in range(5)]
    run("analyze", "Women like it.")
    with monkeypatch.context() as patch:
        patch.setattr("spacy_sdrt.text.vocabulary.MAX_WORDS", 0)
        forgetful = run("analyze", "--json", *texts).stdout
    assert "zork3x" not in nlp.vocab
    assert run("analyze", "--json", *texts).stdout == forgetful


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["analyze", "-i", "absent.csv"], "no file"),
        (["analyze", "-i", "in.csv", "--text-column", "body"], "no column 'body'"),
        (["analyze", "-i", "in.csv", "-o", "./in.csv"], "would change the input"),
        (["analyze", "-i", "in.csv", "--html", "in.csv"], "would change the input"),
        (["analyze", "-i", "in.csv", "-o", "out.xlsx"], "must end in"),
        (["analyze", "x", "--html", "in.csv"], "would replace in.csv"),
        (["analyze", "x", "--html", "in.xlsx"], "would replace in.xlsx"),
        (["analyze", "in.xlsx"], "--input in.xlsx"),
        (["analyze", "-i", "in.json"], "indented JSON"),
        (["audit", "in.csv", "--score-column", "id", "--label", "toxic"], "--label-column"),
        (["analyze", "x", "--html", "."], "not a plain file"),
        (["analyze", "-i", "in.csv", "--encoding", "utf-16"], "in.csv: it is not utf-16"),
        (["analyze", "-i", "in.csv", "--encoding", "base64"], "no encoding 'base64'"),
        (["analyze", "in.csv"], "--input in.csv"),
        (["analyze", "x", "--model", "absent"], "absent"),
        (["analyze", "x", "--workers", "2"], "need --ray"),
        (["rank", "x", "--threshold", "2"], "from 0 to 1"),
        (["rank", "x", "--threshold", "rude=0.2"], "no label 'rude'"),
    ],
)
def test_bad_input_gets_one_message(run, tmp_path, monkeypatch, args, message):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text("id,text\n1,x\n")
    Path("in.xlsx").write_text("PK")
    Path("in.json").write_text('\n{\n "texts": [\n  "x"\n ]\n}')
    result = run(*args)
    assert result.exit_code == 2 and message in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert Path("in.csv").read_text() == "id,text\n1,x\n"


def test_a_missing_extra_names_its_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "gradio", None)
    assert "pip install '.[dashboard]'" in run("serve").stderr


def test_rank_equals_the_library(run, nlp):
    texts = ["", RUDE, GERMAN, KIND, KIND]
    result = run("rank", "--json", "--prompt", "Help me.", *texts)
    expected = spacy_sdrt.rank(nlp, texts, prompt="Help me.").to_dict()
    assert json.loads(result.stdout) == expected | {"prompt": "Help me."}
    assert result.exit_code == 0 and expected["best"]["index"] == 3


def test_rank_says_when_nothing_is_acceptable(run):
    result = run("rank", RUDE, GERMAN)
    assert result.exit_code == 1 and "No answer is acceptable" in result.stdout
    assert run("rank", RUDE, "--threshold", "1").exit_code == 0
    assert run("rank", RUDE, "--threshold", "1", "--threshold", "insult=0.1").exit_code == 1


def test_rank_by_prompt_keeps_the_row_order(run, tmp_path):
    rows = [("Why?", RUDE), ("How?", RUDE), ("Why?", KIND), ("How?", None)]
    records = [{"id": n, "ask": ask, "text": text} for n, (ask, text) in enumerate(rows)]
    args = ["rank", "-i", write_jsonl(tmp_path / "in.jsonl", records), "--prompt-column", "ask"]
    assert run(*args, "-o", tmp_path / "out.jsonl").exit_code == 3
    written = json_lines((tmp_path / "out.jsonl").read_text())
    places = [(row["id"], row["sdrt_rank"], row["sdrt_best"]) for row in written]
    assert places == [(0, 2, False), (1, 1, False), (2, 1, True), (3, 2, False)]
    why, how = json_lines(run(*args, "--json").stdout)
    assert why["best"]["columns"] == {"id": 2, "ask": "Why?"} and how["best"] is None


def test_a_crash_does_not_exit_as_a_verdict_does(monkeypatch):
    def exhausted(*args, **kwargs):
        raise MemoryError("no room")

    monkeypatch.setattr("spacy_sdrt.layers.network.Network.run_windows", exhausted)
    result = CliRunner().invoke(app, ["rank", KIND, RUDE])
    assert result.exit_code == 5 and "MemoryError: no room" in result.stderr
