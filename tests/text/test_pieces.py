import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sdrt.layers.network import Network
from spacy_sdrt.layers.shim import SHIPPED
from spacy_sdrt.text.normalise import normalise
from spacy_sdrt.text.pieces import MAX_WINDOW


@pytest.fixture(scope="module")
def split():
    return Network.from_disk(SHIPPED / "trunk.safetensors").splitter


@pytest.mark.parametrize(
    "disguised",
    [
        "idiot",
        "IDIOT",
        "і\u200bdіоt",
        "ｉｄｉｏｔ",
        "𝐢𝐝𝐢𝐨𝐭",
        "i d i o t",
        "i.d.i.o.t",
        "ídíót",
        "ΙDΙΟΤ",
    ],
)
def test_a_disguised_word_is_read_as_itself_at_its_own_offsets(split, disguised):
    text = f"🙂 you {disguised}!"
    pieces = split(text)
    assert pieces.ids[-2] == split("idiot").ids[0]
    assert text[pieces.starts[-2] : pieces.ends[-2]] == disguised


def test_an_emoji_is_read_by_its_name():
    assert "middle finger" in normalise("🖕")[0]


def test_a_typed_marker_is_text(split):
    assert split.last not in split("one [SEP] two").ids


def test_a_long_word_is_still_read(split):
    assert len(split("idiot" * 100)) > 100


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(min_size=1), st.integers(1, 120))
def test_windows_tile_the_pieces_and_pieces_follow_the_text(split, text, copies):
    text *= copies
    pieces = split(text)
    cores = [index for w in pieces.windows for index in range(w.start, w.end)]
    assert cores == list(range(len(pieces)))
    assert all(
        0 <= w.context <= w.start and w.end - w.context <= MAX_WINDOW for w in pieces.windows
    )
    assert list(pieces.starts) == sorted(pieces.starts)
    assert all((pieces.starts < pieces.ends) & (pieces.ends <= len(text)))


def test_windows_are_cut_between_sentences(split):
    text = "The kettle boils slowly on the old stove. " * 80
    pieces = split(text)
    assert len(pieces.windows) > 3
    assert {text[pieces.starts[w.start] :][:4] for w in pieces.windows} == {"The "}
