"""The cost of `analyze` over a folder of Parquet files, in one process or on a local Ray cluster.

python benchmarks/cluster.py toxic_spans/tsd_test.csv 12000 --ray --workers 2
"""

import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_sdrt.files import read_rows, write_rows

FILES = 2


def seconds_for(texts: list[str], count: int, options: list[str]) -> float:
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "in")
        source.mkdir()
        for number in range(FILES):
            part = islice(cycle(texts), count // FILES)
            write_rows(source / f"{number}.parquet", ({"text": text} for text in part))
        output = Path(scratch, "out" if "--ray" in options else "out.parquet")
        command = [sys.executable, "-m", "spacy_sdrt.cli", "analyze", "-i", source, "-o", output]
        start = time.perf_counter()
        subprocess.run([*command, *options], check=True, capture_output=True)
        return time.perf_counter() - start


def main(comments: str, rows: str, *options: str) -> None:
    texts = [row["text"] for row in read_rows(comments)]
    start_up = seconds_for(texts, FILES, list(options))
    each = (seconds_for(texts, int(rows), list(options)) - start_up) / int(rows)
    print(f"start-up {start_up:.1f} s, then {1 / each:.0f} comments a second")
    print(f"a million would take {(start_up + each * 1e6) / 60:.0f} minutes")


if __name__ == "__main__":
    main(*sys.argv[1:])
