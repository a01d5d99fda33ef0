"""Docs to and from DISRPT's `.tok`, `.conllu` and `.rels`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..corpora.disrpt import BEGINS, Text, parse_tokens, read_graphs
from ..corpora.files import read_lines
from ..extensions import SEGMENTS_KEY
from ..pipeline.gold import spans_from
from .common import graph_of, name_of, named, suffix_of, write_lines

_HEADER = (
    "doc unit1_toks unit2_toks unit1_txt unit2_txt s1_toks s2_toks unit1_sent unit2_sent dir "
    "orig_label label"
)


def read_disrpt(nlp: Language, path: str | Path, rels: str | Path | None = None) -> list[Doc]:
    """A Doc for each document of a `.tok` or `.conllu` file, with the links in `rels` if given."""
    path = Path(path)
    texts = parse_tokens(read_lines(path), path)
    docs = [tokens_of(nlp, text, sentences=suffix_of(path) == ".conllu") for text in texts]
    for doc, text in zip(docs, texts, strict=True):
        if any(token.begins_unit for token in text.tokens):
            doc.spans[SEGMENTS_KEY] = units_of(doc, text)
    for doc, graph in zip(docs, read_graphs(texts, Path(rels)), strict=True) if rels else ():
        doc._.relations = graph
    return docs


def tokens_of(nlp: Language, text: Text, *, sentences: bool = False) -> Doc:
    starts: Any = [token.begins_sentence for token in text.tokens] if sentences else None
    return named(
        Doc(nlp.vocab, [token.text for token in text.tokens], sent_starts=starts), text.name
    )


def units_of(doc: Doc, text: Text) -> list[Span]:
    starts = text.unit_starts
    return spans_from(doc, starts, [text.tokens[start].speaker for start in starts])


def write_disrpt(docs: Iterable[Doc], path: str | Path) -> None:
    """Write the Docs' segments as `.tok` or `.conllu`, or their links as `.rels`."""
    path = Path(path)
    writers = {".tok": _tok, ".conllu": _conllu, ".rels": _rels}
    if not (writer := writers.get(suffix_of(path))):
        raise ValueError(f"{path} is not a DISRPT file. End its name in {', '.join(writers)}.")

    def lines() -> Iterator[str]:
        if writer is _rels:
            yield _HEADER.replace(" ", "\t")
        taken = set()
        for number, doc in enumerate(docs, 1):
            name = _one_line(str(name_of(doc, number)))
            # A `.rels` row finds its document by name, and STAC's dialogues share their game's.
            while name in taken:
                name += f"-{number}"
            taken.add(name)
            if graph_of(doc)[0]:
                yield from writer(doc, name)

    write_lines(lines(), path)


def _tok(doc: Doc, name: str) -> Iterator[str]:
    yield f"# newdoc_id = {name}"
    firsts = _firsts(doc)
    for number, word in enumerate(_words(doc), 1):
        yield _row(number, word, ["_"] * 7, firsts)
    yield ""


def _conllu(doc: Doc, name: str) -> Iterator[str]:
    yield f"# newdoc_id = {name}"
    firsts = _firsts(doc)
    sentences, speaker = filter(None, map(_words, _sentences(doc))), ""
    for count, words in enumerate(sentences, 1):
        yield f"# sent_id = {name}-{count}"
        # A sentence may begin inside a unit.
        if speaker := next((firsts[word.i] for word in words if word.i in firsts), speaker):
            yield f"# speaker = {_one_line(speaker)}"
        yield f"# text = {' '.join(_one_line(word.text) for word in words)}"
        numbers = {word.i: number for number, word in enumerate(words, 1)}
        for word in words:
            head = 0 if word.head.i == word.i else numbers.get(word.head.i, "_")
            relation = word.dep_.replace("ROOT", "root")
            syntax = [word.lemma_, word.pos_, word.tag_, str(word.morph), relation and str(head)]
            yield _row(numbers[word.i], word, [*syntax, relation, ""], firsts)
        yield ""


def _rels(doc: Doc, name: str) -> Iterator[str]:
    segments, relations = graph_of(doc)
    before = list(accumulate((not token.is_space for token in doc), initial=0))
    sentence_at = {token.i: sentence for sentence in _sentences(doc) for token in sentence}

    def extent(span: Span) -> str:
        first, last = before[span.start] + 1, before[span.end]
        return f"{first}-{last}" if last > first else str(first)

    for link in relations:
        units = [segments[index] for index in sorted(link[:2])]
        cells = [name]
        for spans in (units, [sentence_at[unit.start] for unit in units]):
            cells += map(extent, spans)
            cells += (_one_line(" ".join(token.text for token in span)) for span in spans)
        label = spelt(link.label)
        yield "\t".join([*cells, "1>2" if link.head < link.dependent else "1<2", label, label])


def spelt(label: str) -> str:
    """A relation as DISRPT's STAC spells it."""
    return label.replace("-", "_")


def _sentences(doc: Doc) -> Iterable[Span]:
    """With no sentence boundaries, the segments stand in for the sentences."""
    if doc.has_annotation("SENT_START"):
        return doc.sents
    starts = [0, *(span.start for span in graph_of(doc)[0][1:])]
    return spans_from(doc, starts, [""] * len(starts))


def _firsts(doc: Doc) -> dict[int, str]:
    return {span.start: span.label_ for span in graph_of(doc)[0]}


def _words(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if not token.is_space]


def _row(number: int, word: Token, syntax: Sequence[str], firsts: dict[int, str]) -> str:
    cells = [str(number), word.text, *syntax, BEGINS if word.i in firsts else ""]
    return "\t".join(_one_line(cell) or "_" for cell in cells)


def _one_line(text: str) -> str:
    return " ".join(text.split())
