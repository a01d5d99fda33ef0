import pytest
import spacy
import torch
import transformers
from spacy.training import Example
from torch.testing import assert_close

from spacy_sdrt.hf import DiscourseTokenizer, drop_segments, from_scratch

TEXTS = ["It rained, so we stayed in.", "The sun shone. We went out."]
WORDS = "it rained , so we stayed in . the sun shone went out".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def tokenizer():
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    return transformers.BertTokenizer(vocab={token: i for i, token in enumerate(tokens)})


def tiny(kind, tokenizer, **settings):
    torch.manual_seed(0)
    model = from_scratch(kind, tokenizer, width=32, heads=2, depth=2, sdrt=settings)
    encode = DiscourseTokenizer(model, tokenizer)
    targets = TEXTS[::-1] if kind == "encoder-decoder" else None
    rows = encode.rows(TEXTS, targets=targets, return_token_type_ids=False)
    for number, row in enumerate(rows):
        row.setdefault("labels", number if kind == "encoder" else row["input_ids"])
    return model, encode, rows


@pytest.mark.parametrize("kind", ["encoder", "decoder", "encoder-decoder"])
def test_the_trainer_fits_blocks_from_scratch(kind, tokenizer, tmp_path):
    model, encode, rows = tiny(kind, tokenizer)
    arguments = transformers.TrainingArguments(
        tmp_path, max_steps=60, learning_rate=1e-2, use_cpu=True, save_strategy="no"
    )
    trainer = transformers.Trainer(model, arguments, encode.pad, rows, rows)
    trainer.train()
    assert trainer.evaluate()["eval_loss"] < 0.3
    # These weights get a gradient only if the features have come through the Trainer.
    weights = [weight for name, weight in model.named_parameters() if "sd.segment" in name]
    # An encoder's head reads [CLS], which is in no segment, so its top layer learns none.
    learned = {"encoder": [True, False], "decoder": [True] * 2, "encoder-decoder": [True] * 6}
    assert [bool(weight.any()) for weight in weights] == learned[kind]


@pytest.mark.parametrize("kind", ["encoder", "decoder", "encoder-decoder"])
def test_gradient_checkpointing_changes_no_gradient(kind, tokenizer):
    gradients = []
    for checkpointing in (False, True):
        model, encode, rows = tiny(kind, tokenizer, feature_dropout=0.3)
        if checkpointing:
            model.activation_checkpointing_enable()
        model.train()(**encode.pad(rows)).loss.backward()
        gradients.append([w.grad for name, w in model.named_parameters() if ".sd." in name])
    assert_close(*gradients)


def test_an_encoder_decoder_on_berts_tokenizer_generates_and_takes_smoothing(tokenizer, tmp_path):
    model, encode, rows = tiny("encoder-decoder", tokenizer)
    assert len(model.eval().generate(**encode(TEXTS), max_new_tokens=2)) == 2
    assert model.generation_config.eos_token_id == tokenizer.sep_token_id
    rows[0] = encode.rows(TEXTS[0], targets="it rained")[0]
    batch = encode.pad(rows)
    shifted = model.prepare_decoder_input_ids_from_labels(batch["labels"])
    assert torch.equal(batch["decoder_input_ids"], shifted)
    arguments = transformers.TrainingArguments(tmp_path, label_smoothing_factor=1e-6, use_cpu=True)
    smoothed = transformers.Trainer(model, arguments, encode.pad).evaluate(rows)["eval_loss"]
    assert smoothed == pytest.approx(model(**batch).loss.item(), abs=1e-3)


def test_features_drop_by_whole_segments_and_only_in_training(tokenizer):
    model, encode, rows = tiny("encoder", tokenizer, feature_dropout=1.0)
    for training in (True, False):
        model.train(training)(**encode.pad(rows)).loss.backward()
        gradient = model.bert.encoder.layer[0].attention.self.sd.segment.weight.grad
        assert bool(gradient.any()) != training
    features = encode(TEXTS[1])["discourse"].expand(400, -1, -1, -1)
    kept = drop_segments(features, 0.5).flatten(2).any(-1)
    assert torch.equal(kept[:, 1:5].all(1), kept[:, 1:5].any(1))
    assert not torch.equal(kept[:, 1], kept[:, 5])
    assert 0.4 < kept[:, 1].float().mean() < 0.6


def test_it_is_the_encoder_of_a_spacy_pipeline(stock, tmp_path):
    for part in stock("bert"):
        part.save_pretrained(tmp_path / "stock")
    spans = {"@span_getters": "spacy-transformers.strided_spans.v1", "window": 8, "stride": 6}
    architecture = {"@architectures": "spacy_sdrt.TransformerModel.v1", "get_spans": spans}
    architecture |= {"name": str(tmp_path / "stock"), "sdrt": {"layers": [-1]}}
    listener = {"@architectures": "spacy-transformers.TransformerListener.v1"}
    listener |= {"pooling": {"@layers": "reduce_mean.v1"}}
    tagger = {"@architectures": "spacy.Tagger.v2", "tok2vec": listener}
    nlp = spacy.blank("en")
    transformer = nlp.add_pipe("transformer", config={"model": architecture}).model
    nlp.add_pipe("tagger", config={"model": tagger})
    docs = [nlp.make_doc(text) for text in (" ".join(TEXTS), TEXTS[0])]
    examples = [Example.from_dict(doc, {"tags": [t.shape_ for t in doc]}) for doc in docs]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(4):
        nlp.update(examples, sgd=optimizer)
    assert transformer.transformer.encoder.layer[1].attention.self.sd.segment.weight.any()

    def states(nlp, text):
        return torch.as_tensor(nlp(text)._.trf_data.model_output.last_hidden_state)

    nlp.to_disk(tmp_path / "pipeline")
    expected = states(nlp, TEXTS[1])
    assert_close(states(spacy.load(tmp_path / "pipeline"), TEXTS[1]), expected)
    whole = nlp.make_doc(TEXTS[1])
    whole.spans["sdrt_segments"] = [whole[:]]
    assert not torch.allclose(states(nlp, whole), expected, atol=1e-4)
    assert [len(doc) for doc in nlp.pipe(["", "Yes", " "])] == [0, 1, 1]
