import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_sdrt
from spacy_sdrt.generation import StreamChecker, check_stream

CALM = "The manual covers this on page four. "
RUDE = "You are a stupid, worthless idiot. "
TEXT = f"{CALM}\n\n- It helps, because it is short.\n{RUDE}{CALM}Good luck"


def test_an_insult_is_caught_before_the_stream_ends(nlp):
    words = iter((CALM + RUDE + CALM * 5).split(" "))
    segments = check_stream(nlp, (f"{word} " for word in words))
    rejected = next(segment for segment in segments if segment.reason)
    assert "idiot" in rejected.text and rejected.start >= len(CALM)
    assert next(words) == "The"


@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.lists(st.integers(0, len(TEXT))).map(sorted))
def test_the_chunks_make_no_difference(nlp, cuts):
    chunks = [TEXT[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    segments = list(check_stream(nlp, [None, *chunks]))
    assert segments == list(check_stream(nlp, [TEXT]))
    assert "".join(segment.text for segment in segments) == TEXT
    assert all(TEXT.startswith(segment.text, segment.start) for segment in segments)
    assert "".join(segment.text for segment in segments if segment.reason) == RUDE


def test_a_foreign_sentence_is_rejected(nlp):
    foreign = "Du bist wirklich der dümmste Mensch, den ich kenne. "
    segments = check_stream(nlp, [CALM, foreign, CALM])
    assert "".join(segment.text for segment in segments if segment.reason) == foreign


def test_the_final_verdict_is_that_of_rank(nlp):
    checker = StreamChecker(nlp)
    checker.feed(TEXT)
    assert checker.verdict() == spacy_sdrt.rank(nlp, [TEXT]).candidates[0]
    assert "blank" in StreamChecker(nlp).verdict().reason


@pytest.mark.parametrize("unit", [CALM, "and so on ", "x" * 20])
def test_each_character_is_read_a_bounded_number_of_times(nlp, monkeypatch, unit):
    read, make_doc = [], nlp.make_doc
    monkeypatch.setattr(nlp, "make_doc", lambda text: read.append(text) or make_doc(text))
    text = unit * (4000 // len(unit))
    assert "".join(segment.text for segment in check_stream(nlp, text)) == text
    assert len(text) <= sum(map(len, read)) <= 3 * len(text)


def test_bad_chunks(nlp):
    with pytest.raises(TypeError, match="bytes"):
        StreamChecker(nlp).feed(b"Hello")
    with pytest.raises(ValueError, match="max_length"):
        StreamChecker(nlp).feed("a " * nlp.max_length)
