"""A user's labelled table as DocBins, for `spacy train`."""

from pathlib import Path

from ..cli.errors import warn


def split_table(table: Path, output: Path, text_column: str = "text") -> None:
    """Write about a fifth of TABLE to dev.spacy and the rest to train.spacy."""
    from ..corpora.toxicity import bucket
    from ..corpora.user_table import read_labelled
    from ..pipeline.gold import write_docbin

    records = read_labelled(table, text_column)
    usable = [record for record in records if record.labels and record.text.strip()]
    if unusable := len(records) - len(usable):
        warn(f"{unusable} of {len(records)} rows have no text or no label, and are left out.")
    dev = [record for record in usable if bucket(record.text, 5) == 0]
    train = [record for record in usable if bucket(record.text, 5) != 0]
    if not train or not dev:
        raise ValueError(f"{table} has too few texts to hold a fifth of them out. Add more rows.")
    write_docbin(train, output / "train.spacy")
    write_docbin(dev, output / "dev.spacy")
    print(f"{len(train):,} texts to train on, {len(dev):,} held out.")
