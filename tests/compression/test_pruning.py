from pathlib import Path

import pytest
import torch
from transformers import AutoModelForSequenceClassification

from spacy_sdrt.compression.classifier import Classifier, attention_by_word
from spacy_sdrt.compression.corpus import Example
from spacy_sdrt.compression.grid import expand, read_grid
from spacy_sdrt.compression.pruning import layers_to_remove

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
EXAMPLES = [
    Example(tuple(text.split()), 0, (), ())
    for text in ("an unpronounceably long , odd word 😀 here", "short one")
]


@pytest.mark.parametrize(
    ("strategy", "counted_from_one"),
    [
        ("top", [9, 10, 11, 12]),
        ("bottom", [1, 2, 3, 4]),
        ("symmetric", [5, 6, 7, 8]),
        ("alternate-odd", [5, 7, 9, 11]),
        ("alternate-even", [6, 8, 10, 12]),
        ("contribution", [2, 3, 7, 12]),
    ],
)
def test_strategies_on_twelve_layers(strategy, counted_from_one):
    cosines = [0.1, 0.9, 0.8, 0.2, 0.3, 0.1, 0.95, 0.4, 0.5, 0.2, 0.6, 0.7]
    removed = layers_to_remove(strategy, 4, 12, lambda: cosines)
    assert [layer + 1 for layer in removed] == counted_from_one


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"strategy": "top", "remove": 6}, "cannot remove 6 of 6 layers.*at most 5"),
        ({"strategy": "top", "remove": 0}, "at least 1"),
        ({"strategy": "alternate-odd", "remove": 4}, "at most 3"),
        ({"strategy": ["top", "middle"]}, "Unknown strategy 'middle'"),
        ({"lambda": 1}, "no setting 'lambda'"),
        ({"learning_rate": -1}, "learning_rate"),
        ({"attention_weight": float("nan")}, "attention_weight"),
        ({"model": "distilbert/distilgpt2"}, "is a gpt2 model"),
    ],
)
def test_a_bad_grid_is_refused_before_any_training(settings, message):
    with pytest.raises(ValueError, match=message):
        expand({"model": MINILM, **settings})


def test_the_whole_grid_has_every_combination_once():
    studies = read_grid(Path(__file__).parents[2] / "configs/compression/gpu.cfg")
    models, shapes, weights, seeds = 2, 6 * 3 + 2, 4, 3
    assert [len(runs) for runs in studies.values()] == [models * shapes * weights * seeds] * 2


@pytest.mark.parametrize(
    "name", [MINILM, "distilbert/distilroberta-base", "distilbert/distilbert-base-uncased"]
)
@torch.no_grad()
def test_a_pruned_model_equals_the_stock_class_that_loads_it(name, tmp_path):
    classifier = Classifier(name, ["fine", "rude"])
    kept = [classifier.layers[0], classifier.layers[4]]
    classifier.remove_layers([1, 2, 3, 5])
    assert list(classifier.layers) == kept
    encoded = classifier.encode(EXAMPLES)
    logits, attention = classifier(*classifier.tensors(encoded))
    by_word = attention_by_word(attention, encoded, 8)

    classifier.save(tmp_path)
    stock = AutoModelForSequenceClassification.from_pretrained(
        tmp_path, attn_implementation="eager"
    )
    for row, example in enumerate(EXAMPLES):
        inputs = classifier.tokenizer(" ".join(example.words), return_tensors="pt")
        output = stock(**inputs, output_attentions=True)
        assert len(output.attentions) == 2
        torch.testing.assert_close(logits[row], output.logits[0], atol=1e-4, rtol=0)
        spaced = [example.words[0], *(f" {word}" for word in example.words[1:])]
        sizes = [len(classifier.tokenizer.tokenize(word)) for word in spaced]
        pieces = output.attentions[-1][0, :, 0, 1:-1].mean(0).split(sizes)
        expected = [part.sum().item() for part in pieces] + [0] * (8 - len(sizes))
        assert by_word[row].tolist() == pytest.approx(expected, abs=1e-4)


def test_a_layer_that_does_nothing_contributes_least():
    classifier = Classifier(MINILM, ["fine", "rude"])
    with torch.no_grad():
        for layer in classifier.layers[3:5]:
            for block in (layer.attention.output, layer.output):
                block.LayerNorm.reset_parameters()
        for block in (classifier.layers[4].attention.output, classifier.layers[4].output):
            block.dense.weight.zero_()
            block.dense.bias.zero_()
    cosines = classifier.similarities(classifier.encode(EXAMPLES))
    assert cosines[4] == pytest.approx(1, abs=1e-4)
    assert layers_to_remove("contribution", 1, 6, lambda: cosines) == [4]


def test_dropout_spares_the_attention_that_is_supervised():
    classifier = Classifier(MINILM, ["fine", "rude"], dropout=0.3).train()
    inputs = classifier.tensors(classifier.encode(EXAMPLES))
    (first, attention), (second, _) = classifier(*inputs), classifier(*inputs)
    assert not torch.equal(first, second)
    assert attention.sum(1).tolist() == pytest.approx([1, 1], abs=1e-5)


def test_a_text_past_the_models_limit_is_marked_as_cut():
    long = Example(("word",) * 600, 0, (), ())
    encoded = Classifier(MINILM, ["fine", "rude"]).encode([long, EXAMPLES[1]])
    assert [pieces.cut for pieces in encoded] == [True, False]
