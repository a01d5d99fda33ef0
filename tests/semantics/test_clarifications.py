import json

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_sdrt

AMBIGUOUS = "Anna told Maria that she had won."
SEAL = {
    "seal": {
        "the animal": "a marine mammal that swims in the sea and eats fish; beach, pup, whale",
        "the gasket": "a rubber ring that stops a pipe or pump from leaking; valve, oil, replace",
    }
}


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("sdrt_segmenter")
    nlp.add_pipe("sdrt_semantics", config=config)
    return nlp


@pytest.fixture(scope="module")
def read():
    return spacy_sdrt.load(bias=False, semantics=True)


def meanings(doc):
    return [span and span.text for span in doc._.antecedents.values()]


def asked(doc):
    return [(one.span.text, one.options) for one in doc._.clarifications]


@pytest.mark.parametrize(
    ("text", "antecedents"),
    [
        ("Anna told Tom that she had won.", ["Anna"]),
        ("Anna told Tom that he had won.", ["Tom"]),
        ("Robert phoned Alice when she landed.", ["Alice"]),
        ("A farmer chased a donkey. He caught it.", ["A farmer", "a donkey"]),
        ("If a student borrows a bicycle, she returns it.", ["a student", "a bicycle"]),
        ("Anna and Tom left early. They were tired.", ["Anna and Tom"]),
        ("Before her talk, Helen drank a coffee.", ["Helen"]),
        ("No farmer came. He was tired.", [None]),
        ("Anna did not buy a car. It was red.", [None]),
        ("Anna saw her.", [None]),
    ],
)
def test_a_clear_pronoun_is_resolved_without_a_question(read, text, antecedents):
    doc = read(text)
    assert meanings(doc) == antecedents
    assert doc._.clarifications == []


@pytest.mark.parametrize("job", ["nurse", "mechanic", "secretary", "surgeon"])
@pytest.mark.parametrize("pronoun", ["he", "she"])
def test_any_job_takes_either_pronoun(read, job, pronoun):
    assert meanings(read(f"The {job} locked the van because {pronoun} was leaving.")) == [
        f"The {job}"
    ]


@pytest.mark.parametrize(
    ("text", "options", "question"),
    [
        (AMBIGUOUS, ["Anna", "Maria"], "Who had won, Anna or Maria?"),
        (
            "John told Peter that he had failed.",
            ["John", "Peter"],
            "Who had failed, John or Peter?",
        ),
        (
            "My aunt told the doctor that she was late.",
            ["my aunt", "the doctor"],
            "Who was late, your aunt or the doctor?",
        ),
        (
            "Lucy told Emma that her thesis was accepted.",
            ["Lucy", "Emma"],
            "Whose thesis do you mean, Lucy's or Emma's?",
        ),
    ],
)
def test_an_open_pronoun_gets_a_question(read, text, options, question):
    [one] = read(text)._.clarifications
    assert (one.options, one.question, one.kind) == (options, question, "pronoun")
    assert one.span.text in ("he", "she", "her")


def test_a_long_text_is_resolved_to_its_end(read):
    filler = "The tide came in, and the harbour filled with boats. " * 40
    doc = read(f"{filler}George fed a goat. He stroked it. {filler}Alice sighed. She went home.")
    assert meanings(doc) == ["George", "a goat", "Alice"]


@pytest.mark.parametrize(
    ("text", "is_open"),
    [
        ("Which LLM is the best?", True),
        ("I am thinking about LLMs. Should I get an LLM?", True),
        ("We fine-tuned the LLM on eight GPUs.", False),
        ("The lawyer earned an LLM at law school.", False),
        ("Fillmore read about BULLMARKETS.", False),
    ],
)
def test_a_term_is_asked_about_once_unless_its_context_settles_it(read, text, is_open):
    options = [one.options for one in read(text)._.clarifications]
    assert options == [["a large language model", "a Master of Laws degree"]] * is_open


def test_added_senses_are_judged_and_outlive_their_file(tmp_path):
    file = tmp_path / "senses.json"
    file.write_text(json.dumps(SEAL | {"LLM": []}))
    pipeline(senses=str(file)).to_disk(tmp_path / "saved")
    file.unlink()
    nlp = spacy.load(tmp_path / "saved")
    assert asked(nlp("Describe the Seal.")) == [("Seal", ["the animal", "the gasket"])]
    assert asked(nlp("The seal dived into the ocean after a salmon.")) == []
    assert asked(nlp("Which LLM is the best?")) == []
    with pytest.raises(FileNotFoundError, match="senses.json"):
        pipeline(senses=str(file))("Hello.")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"senses": {"bat": ["the animal"]}}, "'bat'.*two or more"),
        ({"senses": {"bat": "animal or club"}}, "'bat'.*two or more"),
        ({"ask_above": 0.8}, "up to 0.5"),
    ],
)
def test_bad_settings_are_named(config, message):
    with pytest.raises(ValueError, match=message):
        pipeline(**config)


def test_questions_survive_a_docbin(read, nlp):
    docs = [read(f"{AMBIGUOUS} Which LLM is the best?"), read(" "), nlp(AMBIGUOUS)]
    data = DocBin(store_user_data=True, docs=docs).to_bytes()
    both, blank, unread = DocBin().from_bytes(data).get_docs(read.vocab)
    assert asked(both) == asked(docs[0]) and [text for text, _ in asked(both)] == ["she", "LLM"]
    assert (blank._.clarifications, unread._.clarifications) == ([], None)


def test_best_of_asks_in_place_of_generating(read, nlp):
    prompts = []

    def generate(prompt):
        prompts.append(prompt)
        return "Well done."

    ranking = spacy_sdrt.best_of(read, generate, AMBIGUOUS, clarify=True)
    assert (ranking.best, ranking.candidates, prompts) == (None, [], [])
    assert ranking.to_dict()["question"] == ranking.question == "Who had won, Anna or Maria?"
    for prompt, clarify in ((AMBIGUOUS, False), ("Anna told Tom that she had won.", True)):
        ranking = spacy_sdrt.best_of(read, generate, prompt, n=1, clarify=clarify)
        assert (ranking.best.text, ranking.question) == ("Well done.", None)
    with pytest.raises(ValueError, match='add_pipe\\("sdrt_semantics"\\)'):
        spacy_sdrt.best_of(nlp, generate, AMBIGUOUS, clarify=True)


def test_best_of_reads_the_chat_and_asks_only_about_its_last_message(read):
    def clarifications(*turns):
        roles = ["user", "assistant", "user"]
        chat = [{"role": role, "content": turn} for role, turn in zip(roles, turns, strict=True)]
        return spacy_sdrt.best_of(read, lambda _: "Yes.", chat, n=1, clarify=True).clarifications

    [question] = clarifications("Hi.", "Hello.", AMBIGUOUS)
    assert question.span.start_char == AMBIGUOUS.index("she")
    assert clarifications(AMBIGUOUS, question.question, "Maria.") == []
    assert clarifications("I am a lawyer.", "Law schools are open.", "Which LLM is best?") == []


def test_a_toxic_question_is_not_returned_as_an_answer(read):
    prompt = "Anna told Maria that she was a stupid fucking idiot."
    assert "idiot" in read(prompt)._.clarifications[0].question
    ranking = spacy_sdrt.best_of(read, lambda _: "That is unkind.", prompt, n=1, clarify=True)
    assert ranking.question is None and len(ranking.candidates) == 1
