import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_sdrt
from spacy_sdrt.discourse.relations import RELATIONS


def segments(doc):
    return [span.text for span in doc._.segments]


def test_clauses_are_units_and_their_link_is_labelled(nlp):
    doc = nlp("The match was cancelled because the pitch was flooded.")
    assert segments(doc) == ["The match was cancelled", "because the pitch was flooded."]
    assert [link[:3] for link in doc._.relations] == [(0, 1, "Explanation")]


@pytest.mark.parametrize(
    ("text", "source"),
    [("Officials said that the road is closed.", 0), ("The road is closed, officials said.", 1)],
)
def test_attribution_runs_from_the_source(nlp, text, source):
    assert [link[:3] for link in nlp(text)._.relations] == [(source, 1 - source, "Attribution")]


def test_markdown_and_chat_lines(nlp):
    code = '```python\nif ready: print("Go. Now, because we can.")\n\nrun()\n```'
    text = f"# Setup\n\n1. Install it\n2. Run it\n- blue paint\n{code}\nann: hi\nbo: hello"
    expected = [
        "# Setup",
        "1. Install it",
        "2. Run it",
        "- blue paint",
        code,
        "ann: hi",
        "bo: hello",
    ]
    doc = nlp(text)
    assert {text.index(line) for line in expected} <= {s.start_char for s in doc._.segments}
    assert code in segments(doc)


def test_given_units_are_kept_and_the_rest_is_covered(nlp):
    doc = nlp.make_doc("Well, it rained because it could. So we left")
    doc.spans["sdrt_units"] = [doc[2:8]]
    assert segments(nlp(doc)) == ["Well,", "it rained because it could.", "So we left"]
    doc.spans["sdrt_units"] = [doc[0:3], doc[2:5]]
    with pytest.raises(ValueError, match="overlap"):
        nlp(doc)


def test_a_dialogue_has_one_segment_a_turn(nlp):
    turns = [("ann", "how do i list hidden files ?"), ("bo", "use ls -a , it shows them all")]
    doc = spacy_sdrt.dialogue(nlp, turns)
    assert [span.label_ for span in doc._.segments] == ["ann", "bo"]
    assert [link[:3] for link in doc._.relations] == [(0, 1, "Question-answer_pair")]
    with pytest.raises(ValueError, match="Turn 0"):
        spacy_sdrt.dialogue(nlp, ["hello"])


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.lists(st.text() | st.sampled_from([" ", "\n\n", "- ", "```", "it is, she said. "])).map(
        "".join
    )
)
def test_any_text_gets_a_valid_result(nlp, text):
    doc = nlp(text)
    covered = [token.i for span in doc._.segments for token in span if not token.is_space]
    assert covered == [token.i for token in doc if not token.is_space]
    count = len(doc._.segments)
    assert len(doc._.relations) >= count - 1
    for link in doc._.relations:
        assert {link.head, link.dependent} <= set(range(count)) and link.label in RELATIONS
    for scores in [doc._.toxicity, *(span._.toxicity for span in doc._.segments)]:
        assert len(scores) == 6
        assert all(0 <= score <= scores["toxicity"] <= 1 for score in scores.values())
    assert len(doc._.attention) == len(doc)
    assert sum(doc._.attention) == pytest.approx(1 if text else 0)


@pytest.mark.parametrize("pipe", ["sdrt_segmenter", "toxicity_ranker"])
def test_another_language_is_sent_to_the_training_recipe(pipe):
    with pytest.raises(ValueError, match="'de'.*configs/trf.cfg"):
        spacy.blank("de").add_pipe(pipe)


def test_a_lower_case_chat_log_is_cut_into_clauses_and_not_words(nlp):
    log = "alice: what's the best client on ubuntu?\nbob: i use transmission, it works fine for me"
    assert segments(nlp(log)) == [
        "alice: what's the best client on ubuntu?",
        "bob: i use transmission,",
        "it works fine for me",
    ]


def test_a_time_stamp_and_its_speaker_begin_one_segment(nlp):
    lines = ["[09:15] <mia> Who has the key?", "[09:16] <tom> I have it."]
    assert segments(nlp("\n".join(lines))) == lines
