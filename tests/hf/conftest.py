"""Real pretrained models of each family, cut to two layers so that the tests stay quick."""

from functools import cache

import pytest
import torch
import transformers

from spacy_sdrt.hf import DiscourseTokenizer, to_sdrt

MODELS = {
    "bert": ("sentence-transformers/all-MiniLM-L6-v2", "AutoModel"),
    "roberta": ("FacebookAI/roberta-base", "AutoModel"),
    "gpt2": ("distilbert/distilgpt2", "AutoModelForCausalLM"),
    "llama": ("HuggingFaceTB/SmolLM2-135M-Instruct", "AutoModelForCausalLM"),
    "t5": ("google-t5/t5-small", "AutoModelForSeq2SeqLM"),
}


@cache
def _stock(family):
    name, auto = MODELS[family]
    depth = {"num_layers": 2, "num_decoder_layers": 2} if family == "t5" else {}
    depth = depth or {"n_layer" if family == "gpt2" else "num_hidden_layers": 2}
    model = getattr(transformers, auto).from_pretrained(name, dtype=torch.float32, **depth)
    return model, transformers.AutoTokenizer.from_pretrained(name)


@cache
def _trained(family, **settings):
    """With a random W_SD, as if it had been trained."""
    stock, tokenizer = _stock(family)
    model = to_sdrt(stock, **settings)
    torch.manual_seed(0)
    for name, weight in model.named_parameters():
        if ".sd." in name:
            torch.nn.init.normal_(weight, std=1.0 if "closeness" in name else 0.03)
    return model, DiscourseTokenizer(model, tokenizer)


@pytest.fixture(scope="package")
def stock():
    yield _stock
    _stock.cache_clear()


@pytest.fixture(scope="package")
def trained():
    yield _trained
    _trained.cache_clear()
