import csv
import io
import json

import pyarrow
import pyarrow.parquet
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_sdrt.files import read_rows

TEXTS = ["Fine, thanks", "café; two"]


@pytest.fixture
def read(tmp_path):
    def read_content(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_rows(path, **options))

    return read_content


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\n1,"Fine, thanks"\n2,café; two\n'),
        ("a.CSV", '\ufeffID;Text \r\n1;Fine, thanks\r\n;\r\n\r\n2;"café; two"'),
        ("a.csv", "sep=|\nid|text\r1|Fine, thanks\r2|café; two\r"),
        ("a.csv", 'Text,\nMay 2024,\n\nid,text\n1,"Fine, thanks"\nid,text\n2,café; two\n'),
        ("a.csv", 'id, text\n1, "Fine, thanks"\n2, café; two\n'),
        ("a.csv", 'id,text,\n1,"Fine, thanks",\n2,café; two\n'),
        ("a.tsv", "id\ttext\n1\tFine, thanks\n2\tcafé; two\n"),
        ("a.jsonl", '{"id":"1","text":"Fine, thanks"}\n\n{"ID":"2","Text":"café; two"}'),
    ],
)
def test_tables_as_people_save_them(read, name, content):
    rows = read(name, content)
    assert [(row["id"], row["text"], row.problem) for row in rows] == [
        ("1", TEXTS[0], None),
        ("2", TEXTS[1], None),
    ]
    assert [len(row.values) for row in rows] == [2, 2]


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.txt", "Fine, thanks\r\n\r\ncafé; two", TEXTS),
        ("a.csv", "text\nFine, thanks\ncafé; two\ntext\n", [*TEXTS, "text"]),
        ("a.md", "# One\n\nTwo\n", ["# One\n\nTwo\n"]),
        (
            "a.tsv",
            'text\tn\n"Open\t1\nshut"\t2\n"Hi" she said\t3\n',
            ['"Open', 'shut"', '"Hi" she said'],
        ),
        ("a.csv", f"id,text\n1,{'x' * 200_000}\n", ["x" * 200_000]),
    ],
    ids=["lines", "one column", "document", "unquoted tsv", "long cell"],
)
def test_texts_come_back_whole(read, name, content, texts):
    assert [row["text"] for row in read(name, content)] == texts


def test_parquet_docbin_and_folders(tmp_path):
    pyarrow.parquet.write_table(pyarrow.table({"text": ["a", None]}), tmp_path / "1.parquet")
    DocBin(docs=[spacy.blank("en")("b  c")]).to_disk(tmp_path / "2.spacy")
    (tmp_path / "_SUCCESS").touch()
    rows = list(read_rows(tmp_path))
    assert [row["text"] for row in rows] == ["a", None, "b  c"]
    assert rows[1].complaint.endswith("1.parquet, row 2: its text is missing.")


@pytest.mark.parametrize(
    ("name", "bad", "cause"),
    [
        ("a.csv", b'2,"never closed', "not closed"),
        ("a.csv", b"2,too,many", "3 cells"),
        ("a.csv", b"2", "ends before"),
        ("a.csv", b"caf\xe9,fine", "--encoding"),
        ("a.jsonl", b'{"text": "cut', "not JSON"),
        ("a.jsonl", b'{"body": "x"}', "no key 'text'"),
        ("a.jsonl", b'{"text": 7}', "not a string"),
        ("a.jsonl", b'{"text": "\\ud83d"}', "broken character"),
    ],
)
def test_a_bad_row_spoils_only_itself(read, name, bad, cause):
    around = b'id,text\n1,"a"\n%s\n3,"c"\n' if name == "a.csv" else b'\n"a"\n%s\n"c"\n'
    first, second, third = read(name, around % bad)
    assert (first["text"], first.problem, third["text"], third.problem) == ("a", None, "c", None)
    assert second.place.endswith("line 3") and cause in second.problem


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "Title\nid,body\n1,x\n", "columns are: 'id', 'body'"),
        ("a.csv", "id,body,kind\n1,x,text\n2,y,text\n", "no column 'text'"),
        ("a.csv", "text,text\na,b\n", "two columns"),
        ("a.csv", "id,text\n", "no rows"),
        ("a.csv", "id,text\n1,x\n".encode("utf-16"), "--encoding"),
        ("a.jsonl", json.dumps([{"text": "x"}], indent=1), "JSON array"),
        ("a.parquet", "text", "not a whole Parquet"),
        ("a.spacy", "text", "not a whole DocBin"),
        ("a.xlsx", "text", "--format"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(read, name, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(name, content)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding(read, encoding):
    [row] = read("a.csv", "id,text\n1,café\n".encode(encoding), encoding=encoding)
    assert row["text"] == "café"


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.text(' ,;\t"\n|ab'), min_size=1), st.sampled_from(",;\t|"))
def test_reads_what_the_csv_module_writes(tmp_path_factory, texts, separator):
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_text(content.getvalue(), newline="")
    assert [row["text"] for row in read_rows(path)] == texts
