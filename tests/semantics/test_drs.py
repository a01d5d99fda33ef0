import json
import re
from itertools import product

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.sem import Assignment, Expression, Model, Valuation
from nltk.sem.drt import DrtExpression
from rich.cells import cell_len
from spacy.tokens import Doc

import spacy_sdrt
from spacy_sdrt.grammar import DEPENDENCIES, TAGS
from spacy_sdrt.semantics.mentions import anaphors_of


@pytest.fixture(scope="module")
def read():
    nlp = spacy.blank("en")
    nlp.add_pipe("sdrt_segmenter")
    nlp.add_pipe("sdrt_semantics")
    return nlp


def antecedents(doc):
    return {doc[i].text: span and span.text for i, span in doc._.antecedents.items()}


def candidates(doc):
    """Those of the last pronoun."""
    mentions = [doc._.mentions[index] for index in anaphors_of(doc)[-1][0].candidates]
    return {doc[mention.head].text for mention in mentions}


def holds(doc, things, events):
    """NLTK's verdict on the DRS in a small world, whose events are (verb, agent, patient)."""
    # Its model checker takes no event variables.
    formula = DrtExpression.fromstring(re.sub(r"\be(?=\d)", "z", doc._.drs.to_nltk())).fol()
    facts = {str(name): set() for name in formula.predicates()}
    for name, members in things.items():
        facts[name] = {(member,) for member in members.split()}
    for number, (verb, agent, patient) in enumerate(events):
        event = f"event{number}"
        for name, fact in ((verb, ()), ("agent", (agent,)), ("patient", (patient,))):
            facts.setdefault(name, set()).add((event, *fact))
    valuation = Valuation(list(facts.items()))
    return Model(valuation.domain, valuation).satisfy(formula, Assignment(valuation.domain))


def assert_well_formed(doc):
    drs = doc._.drs
    assert not DrtExpression.fromstring(drs.to_nltk()).free()
    assert len(drs.segments) == len(doc._.segments)
    for box in drs.segments:
        DrtExpression.fromstring(box.to_nltk())
        assert len(set(map(cell_len, str(box).splitlines()))) == 1
    assert json.loads(json.dumps(drs.to_dict(), allow_nan=False)) == drs.to_dict()


def test_two_referents_and_both_pronouns_resolve(read):
    doc = read("A farmer chased a donkey. He caught it.")
    mentions = [[span.text for span in referent.mentions] for referent in doc._.drs.referents]
    assert mentions == [["A farmer", "He"], ["a donkey", "it"]]
    first, second = (set(map(str, box.conditions)) for box in doc._.drs.segments)
    assert first == {"farmer(x1)", "donkey(x2)", "chase(e1)", "agent(e1, x1)", "patient(e1, x2)"}
    assert second == {"catch(e2)", "agent(e2, x1)", "patient(e2, x2)"}
    assert f"{doc._.relations[0].label}(π1, π2)" in str(doc._.drs)


FARM = {"farmer": "al bo", "donkey": "dee ed"}
OWNS = [("own", "al", "dee"), ("own", "bo", "ed")]
FED = [("feed", "al", "dee"), ("feed", "bo", "ed")]


@pytest.mark.parametrize(
    ("text", "true_in", "false_in"),
    [
        ("If a farmer owns a donkey, he feeds it.", OWNS + FED, OWNS + FED[:1]),
        ("Every farmer who owns a donkey feeds it.", OWNS[:1] + FED[:1], OWNS + FED[:1]),
        ("Every farmer owns a donkey.", OWNS, OWNS[:1]),
        ("No farmer owns a donkey.", FED, OWNS[:1]),
        ("A farmer does not own a donkey.", OWNS[:1], OWNS),
        ("A farmer owns a donkey or a horse.", OWNS, FED),
        ("A farmer owns no donkey and no horse.", OWNS[:1], OWNS),
        ("Every farmer feeds a donkey if he owns it.", OWNS + FED, OWNS + FED[:1]),
        ("A donkey is owned by a farmer.", OWNS, [("own", "dee", "al")]),
        ("When a farmer owns a donkey, he feeds it.", OWNS + FED, OWNS + FED[:1]),
        ("Any farmer who owns a donkey feeds it.", OWNS + FED, OWNS + FED[:1]),
        ("If a farmer owns a horse or a donkey, he feeds it.", OWNS + FED, OWNS + FED[:1]),
    ],
)
def test_truth_conditions(read, text, true_in, false_in):
    doc = read(text)
    assert holds(doc, FARM, true_in) and not holds(doc, FARM, false_in)


def verbs(box):
    """The box as a formula over its events' and adjectives' names."""
    parts = []
    for condition in box.conditions:
        inner = [verbs(each) for each in getattr(condition, "boxes", ())]
        if inner and condition.operator == "not":
            parts.append(f"-{inner[0]}")
        elif inner:
            parts.append(
                "(" + {"or": " | ", "implies": " -> "}[condition.operator].join(inner) + ")"
            )
        elif condition.predicate in LETTERS:
            parts.append(LETTERS[condition.predicate])
    return f"({' & '.join(parts)})" if len(parts) > 1 else parts[0]


LETTERS = {"rain": "P", "shine": "Q", "bark": "P", "sleep": "Q", "hot": "P", "cold": "Q"}
LETTERS |= {"drink": "P", "smoke": "Q", "leave": "P", "come": "Q"}


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Either it rains or the sun shines.", "P | Q"),
        ("The dog barks and the cat sleeps.", "P & Q"),
        ("Neither the dog barks nor the cat sleeps.", "-P & -Q"),
        ("The soup is neither hot nor cold.", "-P & -Q"),
        ("The soup is not hot nor cold.", "-P & -Q"),
        ("Tom does not drink or smoke.", "-P & -Q"),
        ("Tom leaves if Anna comes.", "Q -> P"),
        ("Tom leaves only if Anna comes.", "P -> Q"),
        ("Tom leaves unless Anna comes.", "P | Q"),
        ("Tom left when Anna came.", "P & Q"),
        ("Tom left, didn't he?", "P"),
    ],
)
def test_connectives_have_their_truth_tables(read, text, meaning):
    found, meant = map(Expression.fromstring, (verbs(read(text)._.drs.box), meaning))
    for values in product((True, False), repeat=2):
        world = Model(set(), Valuation(list(zip("PQ", values, strict=True))))
        assert world.satisfy(found, Assignment(set())) == world.satisfy(meant, Assignment(set()))


def test_pronouns_resolve_inside_a_conditional(read):
    doc = read("If a farmer owns a donkey, he feeds it.")
    assert antecedents(doc) == {"he": "a farmer", "it": "a donkey"}
    assert [condition.operator for condition in doc._.drs.box.conditions] == ["implies"]
    assert not any(referent.is_global for referent in doc._.drs.referents)


@pytest.mark.parametrize(
    ("text", "accessible"),
    [
        ("No farmer came. He was tired.", set()),
        ("Every farmer owns a donkey. He is rich.", set()),
        ("If a farmer owns a donkey, the village is rich. It is grey.", {"village"}),
        ("Anna does not own a car. It is red.", {"Anna"}),
        ("A boy did not see Maria. She was late.", {"boy", "Maria"}),
        ("Anna said that a man called. He was angry.", {"Anna", "man"}),
        ("Anna saw a dog. Tom saw him.", {"Anna", "dog"}),
        ("Anna saw a dog. Tom looked at him.", {"Anna", "dog"}),
        ("Anna saw a dog. Tom hurt himself.", {"Tom"}),
    ],
)
def test_accessibility(read, text, accessible):
    assert candidates(read(text)) == accessible


def test_a_pronoun_with_no_antecedent_keeps_a_referent_of_its_own(read):
    doc = read("No farmer came. He was tired.")
    assert antecedents(doc) == {"He": None}
    assert set(map(str, doc._.drs[1].conditions)) == {"he(x2)", "tired(x2)"}


def test_repeated_names_and_definites_share_a_referent(read):
    doc = read("Mary Smith bought a red car. Smith loves the car. She sold the blue car.")
    mentions = [[span.text for span in referent.mentions] for referent in doc._.drs.referents]
    assert mentions == [["Mary Smith", "Smith", "She"], ["a red car", "the car"], ["the blue car"]]


def groups(doc):
    return sorted([span.text for span in referent.mentions] for referent in doc._.drs.referents)


@pytest.mark.parametrize(
    ("text", "referents"),
    [
        ("Tom bought a car. It is raining.", [["Tom"], ["a car"]]),
        ("Mr. Smith met Mrs. Smith.", [["Smith"], ["Smith"]]),
        ("The book is Anna's.", [["Anna"], ["The book"]]),
        ("The king himself came.", [["The king", "himself"]]),
        ('Anna said, "I won." I lost.', [["Anna", "I"], ["I"]]),
        ("Anna said that I won.", [["Anna"], ["I"]]),
    ],
)
def test_who_is_who(read, text, referents):
    assert groups(read(text)) == referents


def test_a_fronted_hedge_holds_the_subject_and_negation_does_not(read):
    [content, _] = read("Maybe a dog did not bark.")._.drs.box.conditions
    [dog, denial] = content.boxes[0].conditions
    assert (str(dog), denial.operator) == ("dog(x1)", "not")


def test_an_empty_pronoun_has_no_antecedent(read):
    assert antecedents(read("Tom bought a car. It is raining.")) == {"It": None}


def test_two_speakers_address_each_other(read):
    doc = spacy_sdrt.dialogue(read, [("user", "Can you help me?"), ("agent", "I hear you.")])
    assert groups(doc) == [["user", "me", "you"], ["you", "agent", "I"]]


@pytest.mark.parametrize(
    "text",
    [
        "Did a dog bark?",
        "Tom thinks that a dog barked.",
        "A dog might bark.",
        "Do not bark.",
        "Maybe a dog barked.",
    ],
)
def test_what_is_not_asserted_stays_out_of_the_main_box(read, text):
    drs = read(text)._.drs
    assert "bark(e" in str(drs)
    assert "bark" not in [getattr(condition, "predicate", "") for condition in drs.box.conditions]


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n ",
        "?!",
        "Tom came. I know that it was him.",
        "not " * 300,
        "if a dog that " * 80,
        "All and some x (y) -> [z] & DRS \x1b[31m 日本語 🎉 \u200b e1 = p.",
        "# Title\n\n- one\n- two\n\n```\nx = f(1)\n```\n| a | b |",
    ],
    ids=lambda text: repr(text[:12]),
)
def test_odd_texts_give_a_well_formed_drs(read, text):
    doc = read(text)
    assert_well_formed(doc)
    assert "\x1b" not in str(doc._.drs)


WORDS = "not no every the a if or nor he his himself I who that is can it all Anna dog ? to neither"
WORDS += " , only when rains"
LABELS = (*DEPENDENCIES, "prep", "pobj", "pcomp", "attr", "acomp", "dobj", "neg", "relcl", "agent")
TOKEN = st.tuples(*map(st.sampled_from, (WORDS.split(), TAGS, LABELS)), st.integers(0, 99))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(TOKEN, min_size=1, max_size=14))
def test_any_tree_gives_a_well_formed_drs(read, tokens):
    words, tags, deps, draws = map(list, zip(*tokens, strict=True))
    order = sorted(range(len(words)), key=draws.__getitem__)
    heads = list(order)
    for rank, word in enumerate(order):
        heads[word] = order[draws[word] % rank] if rank else word
    assert_well_formed(read(Doc(read.vocab, words, tags=tags, deps=deps, heads=heads)))
