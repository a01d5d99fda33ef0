import pytest
import transformers

import spacy_sdrt
from spacy_sdrt.generation import LocalGenerator


@pytest.fixture(scope="module")
def completer():
    return transformers.pipeline("text-generation", "distilbert/distilgpt2", device="cpu")


def test_a_causal_model_continues_as_transformers_does(completer):
    prompt = "The weather today is"
    expected = completer(prompt, do_sample=False, max_new_tokens=5, return_full_text=False)
    generator = LocalGenerator(completer.model, max_tokens=5, temperature=0)
    assert generator(prompt, 2) == [expected[0]["generated_text"]] * 2


def test_a_seed_repeats_a_run_but_not_a_round(completer):
    first, second = (LocalGenerator(completer.model, max_tokens=5, seed=1) for _ in range(2))
    answers = first("", 3)
    assert answers == second("", 3)
    assert len({*answers, *first("", 3)}) > 3


def test_a_prompt_that_does_not_fit_is_refused(nlp, completer):
    with pytest.raises(ValueError, match="holds 1,024"):
        spacy_sdrt.best_of(nlp, completer, "word " * 1000)


def test_a_chat_model_gets_its_template():
    generator = LocalGenerator("HuggingFaceTB/SmolLM2-135M-Instruct", max_tokens=12, temperature=0)
    assert generator("What is the capital of France?") == ["The capital of France is Paris."]


def test_an_encoder_decoder():
    generator = LocalGenerator("google-t5/t5-small", max_tokens=12, temperature=0)
    assert generator("translate English to German: The house is big.") == ["Das Haus ist groß."]
