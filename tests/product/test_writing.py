import csv
import json

import pyarrow.parquet
import pytest

from spacy_sdrt.files import refuse_overwrite, write_rows


def test_formulas_stay_text_and_numbers_stay_numbers(tmp_path):
    cells = ["=1+1", "@SUM(A1)", " +A1", "-2+3", "-0.5", "a=b"]
    write_rows(tmp_path / "a.csv", [{"=name": cell} for cell in cells])
    written = [cell for [cell] in csv.reader((tmp_path / "a.csv").read_text().splitlines())]
    assert written == ["'=name", "'=1+1", "'@SUM(A1)", "' +A1", "'-2+3", "-0.5", "a=b"]


def test_a_late_column_or_type_is_kept(tmp_path):
    records = [{"n": 1, "mixed": 1}] * 2000 + [{"n": 0.5, "mixed": "x", "late": [1]}]
    write_rows(tmp_path / "a.parquet", records)
    written = pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist()
    assert written[0] == {"n": 1, "mixed": "1", "late": None}
    assert written[-1] == records[-1]


def test_json_has_no_nan(tmp_path):
    write_rows(tmp_path / "a.jsonl", [{"n": float("nan")}])
    assert json.loads((tmp_path / "a.jsonl").read_text()) == {"n": None}


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet"])
def test_an_interrupted_write_leaves_the_old_file(tmp_path, name):
    def records():
        yield {"n": 1}
        raise KeyboardInterrupt

    (tmp_path / name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_rows(tmp_path / name, records())
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "old")]


def test_an_input_is_recognised_under_any_name(tmp_path):
    source = tmp_path / "in.csv"
    source.touch()
    (tmp_path / "soft.csv").symlink_to(source)
    (tmp_path / "hard.csv").hardlink_to(source)
    for name, read in [("soft.csv", source), ("hard.csv", source), ("new.csv", tmp_path)]:
        with pytest.raises(ValueError, match="would change the input"):
            refuse_overwrite(tmp_path / name, read)
    refuse_overwrite(tmp_path / "new.csv", source)
