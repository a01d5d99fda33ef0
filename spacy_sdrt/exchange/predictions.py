"""A benchmark's file with our predictions in place of its answers, line for line.

Nothing else in it changes, so that a scorer can compare the two files by position.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..corpora import disrpt
from ..corpora.files import read_lines
from ..corpora.rendering import render_dialogue
from ..corpora.spellings import spellings_in
from ..corpora.stac import Dialogue, entries_in, read_content
from ..extensions import UNITS_KEY
from ..files import refuse_overwrite
from ..pipeline.gold import annotate
from ..pipeline.loading import find_segmenter, segmenting_pipes
from .common import suffix_of, write_lines
from .dialogues import doc_of, links_of, write_json
from .disrpt import spelt, tokens_of, units_of

_LATER_MARKS = (disrpt.LATER_BEGINS, disrpt.LATER_INSIDE)
_MARKS = (disrpt.BEGINS, *_LATER_MARKS, "_", "")


def predict_file(nlp: Language, source: Path, output: Path, tokens: Path | None = None) -> None:
    """Predict a token file's units, a `.rels` file's labels, or a JSON file's links.

    `tokens` is the `.conllu` or `.tok` file that a `.rels` file refers to, by default the one
    beside it.
    """
    refuse_overwrite(output, source, tokens)
    suffix = suffix_of(source)
    if suffix in (".tok", ".conllu"):
        write_lines(_with_units(nlp, source), output)
    elif suffix == ".rels":
        tokens = tokens or _tokens_beside(source)
        refuse_overwrite(output, tokens)
        write_lines(with_labels(nlp, source, tokens), output)
    elif suffix == ".json":
        write_json(_with_links(nlp, source), output)
    else:
        raise ValueError(f"{source} is not a .tok, .conllu, .rels or .json file, by its name.")


def _with_links(nlp: Language, source: Path) -> Any:
    content = read_content(source)
    entries = entries_in(content, source)
    spellings = spellings_in(link["type"] for e in entries for link in e.get("relations", ()))
    docs = segmenting_pipes(nlp)(doc_of(nlp, entry) for entry in entries)
    for entry, doc in zip(entries, docs, strict=True):
        entry["relations"] = links_of(doc, spellings)
    return content


def _with_units(nlp: Language, source: Path) -> list[str]:
    lines = read_lines(source)
    texts, has_sentences = disrpt.parse_tokens(lines, source), suffix_of(source) == ".conllu"
    last_columns = (line.rpartition("\t")[2] for line in lines)
    is_later = any(disrpt.has_mark(notes, *_LATER_MARKS) for notes in last_columns)
    inside, begins = (
        ([disrpt.LATER_INSIDE], [disrpt.LATER_BEGINS]) if is_later else ([], [disrpt.BEGINS])
    )
    docs = segmenting_pipes(nlp)(tokens_of(nlp, text) for text in texts)
    for text, doc in zip(texts, docs, strict=True):
        starts = {span.start for span in doc._.segments}
        for index, token in enumerate(text.tokens):
            row, _, notes = lines[token.line].rpartition("\t")
            kept = [note for note in notes.strip().split("|") if not disrpt.has_mark(note, *_MARKS)]
            is_start = index in starts or (has_sentences and token.begins_sentence)
            lines[token.line] = f"{row}\t{'|'.join(kept + (begins if is_start else inside)) or '_'}"
    return lines


def with_labels(nlp: Language, source: Path, tokens: Path) -> list[str]:
    lines = read_lines(source)
    pairs = disrpt.parse_pairs(lines, source)
    texts = disrpt.parse_tokens(read_lines(tokens), tokens)
    names = {pair.label for pair in pairs} - {"", "_"}
    # Our labels would score nothing against those of another framework.
    for pair in pairs:
        if pair.label in names:
            pair.relation(source)
    asked: list[dict[int, tuple[int, int]]] = [{} for _ in texts]
    for pair, (text, *ends) in zip(pairs, disrpt.locate_pairs(texts, pairs, source), strict=True):
        asked[text][pair.line] = ends[0], ends[1]
    spellings, segmenter = spellings_in(names), find_segmenter(nlp)
    for doc, links in zip(segmenting_pipes(nlp)(_given(nlp, texts)), asked, strict=True):
        for line, label in zip(
            links, segmenter.label_links(doc, list(links.values())), strict=True
        ):
            row = lines[line].rpartition("\t")[0]
            lines[line] = f"{row}\t{spellings.get(label, spelt(label))}"
    return lines


def _given(nlp: Language, texts: Iterable[disrpt.Text]) -> Iterator[Doc]:
    """Docs with the file's units. Those with speakers are laid out as the linker learnt them."""
    for text in texts:
        doc = tokens_of(nlp, text)
        doc.spans[UNITS_KEY] = units = units_of(doc, text)
        if all(unit.label_ for unit in units):
            record = render_dialogue(Dialogue([(unit.label_, unit.text) for unit in units], []))
            doc = annotate(nlp.make_doc(record.text), record)
        yield doc


def _tokens_beside(rels: Path) -> Path:
    stem = rels.name[: rels.name.lower().rindex(".rels")]
    by_suffix = {
        path.name.removeprefix(stem).lower(): path
        for path in rels.parent.iterdir()
        if path.name.startswith(stem)
    }
    for suffix in (".conllu", ".conllu.gz", ".tok", ".tok.gz"):
        if suffix in by_suffix:
            return by_suffix[suffix]
    raise FileNotFoundError(
        f"There is no {stem}.conllu or {stem}.tok beside {rels}. Give --tokens."
    )
