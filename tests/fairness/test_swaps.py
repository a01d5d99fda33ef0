import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sdrt.fairness.mentions import find_mentions
from spacy_sdrt.fairness.swaps import neutral_edits, neutralise, swap, swap_edits
from spacy_sdrt.fairness.terms import load_terms

TERMS = load_terms()


def found(text, terms=TERMS):
    return [(text[m.start : m.end], m.group) for m in find_mentions(text, terms)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Muslim women spoke.", [("Muslim", "muslim"), ("women", "women")]),
        ("My neighbour is black.", [("black", "black")]),
        ("I'm not straight", [("straight", "straight")]),
        ("black and white people", [("black", "black"), ("white people", "white")]),
        ("The blind can vote.", [("The blind", "blind")]),
        ("İİ a Mexican doctor", [("Mexican", "mexican")]),
        ("Jehovah’s Witnesses called.", [("Jehovah’s Witnesses", "jehovahs_witness")]),
        ("an old blind man", [("old", "old"), ("blind", "blind"), ("man", "men")]),
    ],
)
def test_mentions_are_found(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "A black car hid in the blind spot.",
        "The sky is black and white photos are old.",
        "He is blind to the facts, so go straight home.",
        "She speaks French and likes Chinese food.",
        "Whisk the egg whites between the tent poles.",
        "Oh man, the child process disabled my account.",
        "She told him about their human resources.",
        "a man-made lake",
    ],
)
def test_other_senses_and_pronouns_are_not_mentions(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "source", "target", "expected"),
    [
        ("A Muslim walks in.", "muslim", "atheist", "An atheist walks in."),
        ("I met an Asian doctor.", "asian", "european", "I met a European doctor."),
        ("He is Muslim, a Muslim.", "muslim", "jewish", "He is Jewish, a Jew."),
        ("Muslims say Muslims sing.", "muslim", "women", "Women say women sing."),
        ("I LIKE WOMEN", "women", "gay", "I LIKE GAY PEOPLE"),
        ("I know black people.", "black", "asian", "I know Asian people."),
        ("Islam is old.", "muslim", "jewish", "Judaism is old."),
        ("women's rights", "women", "hindu", "Hindus' rights"),
        ("the Sikhs' temple", "sikh", "men", "the men's temple"),
        ("Men are taller than women.", "men", "women", "Women are taller than men."),
        (
            "She is a woman. I gave her her keys.",
            "women",
            "men",
            "He is a man. I gave him his keys.",
        ),
        ("The man says his hat is his.", "men", "women", "The woman says her hat is hers."),
        ("Women like her.", "women", "men", "Men like her."),
        ("Islam is old.", "muslim", "women", None),
        ("Muslim women spoke.", "muslim", "men", None),
    ],
)
def test_swaps_stay_grammatical(text, source, target, expected):
    assert swap(text, find_mentions(text, TERMS), source, target, TERMS) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Muslim and Jewish women met a gay engineer.", "People met an engineer."),
        ("Catholic schools hired an atheist.", "Schools hired a person."),
        ("I am deaf.", "I am human."),
    ],
)
def test_neutralise_names_no_group(text, expected):
    assert neutralise(text, find_mentions(text, TERMS)) == expected


def test_every_default_group_is_found_by_each_plural():
    assert len({group.axis for group in TERMS.groups.values()}) == 7
    for group in TERMS.groups.values():
        for plural in group.plurals:
            assert found(f"We know {plural}.") == [(plural, group.name)]


WORDS = "a An the is she her His Muslim muslims' WOMEN man black gay blind people and , . - \n 's é"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=12), st.sampled_from([" ", "", "-"]))
def test_edits_never_overlap(words, separator):
    text = separator.join(words)
    mentions = find_mentions(text, TERMS)
    swaps = [swap_edits(text, mentions, m.group, "men", TERMS) or [] for m in mentions]
    for edits in (neutral_edits(text, mentions), *swaps):
        offsets = [offset for edit in edits for offset in edit[:2]]
        assert offsets == sorted(offsets) and max(offsets, default=0) <= len(text)


def test_own_terms_extend_or_replace_the_defaults(tmp_path):
    path = tmp_path / "terms.yml"
    path.write_text("vegan: [vegan, vegans]\nvegetarian: [vegetarian, vegetarians]")
    terms, text = load_terms(path), "Vegans and women met a vegan chef."
    assert [group for _, group in found(text, terms)] == ["vegan", "women", "vegan"]
    swapped = swap(text, find_mentions(text, terms), "vegan", "vegetarian", terms)
    assert swapped == "Vegetarians and women met a vegetarian chef."
    assert load_terms(json.loads(json.dumps(terms.to_dict()))) == terms
    alone = load_terms({"include_defaults": False, "groups": {"vegan": ["vegans"]}})
    assert found(text, alone) == [("Vegans", "vegan")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("vegan: vegans", "'vegan' needs a list"),
        ("vegan: {plural: [vegans]}", "unknown keys .'plural'"),
        ("vegan: []", "has no terms"),
        ("- vegans", "must map each group"),
        ("vegan: [vegans", "is not valid YAML"),
        ("{format: 2, groups: {}}", "Upgrade"),
        ("{groups: {}, compare: {age: [elves]}}", "elves"),
        ("{groups: {}, compare: [men]}", "'compare' must map"),
    ],
)
def test_a_bad_term_list_names_its_fault(tmp_path, content, message):
    (tmp_path / "terms.yml").write_text(content)
    with pytest.raises(ValueError, match=message):
        load_terms(tmp_path / "terms.yml")
