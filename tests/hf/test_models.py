import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
import transformers
from torch.testing import assert_close

from spacy_sdrt.discourse.features import by_dependent, discourse_arrays
from spacy_sdrt.discourse.relations import Relation
from spacy_sdrt.hf import DiscourseTokenizer, drop_segments, to_sdrt, view_attention
from spacy_sdrt.hf.outlines import Outline
from spacy_sdrt.layers.places import Discourse

FAMILIES = ["bert", "roberta", "gpt2", "llama", "t5"]
LONG = "The mayor said that the bridge will close, because it is unsafe. Nobody believed her."
SHORT = "It rained. We stayed in."
LINKS = [Relation(0, 1, "Contrast"), Relation(0, 2, "Comment"), Relation(1, 2, "Attribution")]
CLOSE = {"atol": 2e-3, "rtol": 1e-4}


def inputs_of(encode, texts):
    return encode(texts, targets=texts if encode.config.is_encoder_decoder else None)


@torch.no_grad()
def run(model, inputs):
    outputs = model(**inputs)
    return outputs["logits" if "logits" in outputs else "last_hidden_state"]


def without_discourse(inputs):
    return {name: value for name, value in inputs.items() if "discourse" not in name}


@pytest.mark.parametrize("family", FAMILIES)
def test_a_new_form_gives_the_stock_outputs(family, stock):
    original, tokenizer = stock(family)
    model = to_sdrt(original)
    inputs = inputs_of(DiscourseTokenizer(model, tokenizer), [LONG, SHORT])
    assert inputs["discourse"][..., 1:, 2].any()
    assert torch.equal(run(model, inputs), run(original, without_discourse(inputs)))
    assert not [name for name in original.state_dict() if ".sd." in name]


@pytest.mark.parametrize("family", FAMILIES)
def test_features_count_and_padding_does_not(family, trained):
    model, encode = trained(family)
    inputs = inputs_of(encode, [SHORT])
    alone = run(model, inputs)[0]
    assert_close(run(model, inputs_of(encode, [LONG, SHORT]))[1, : len(alone)], alone, **CLOSE)
    bare = run(model, without_discourse(inputs))[0]
    assert (bare - alone).abs().max() > 0.05
    dropped = {k: drop_segments(v, 1.0) if "discourse" in k else v for k, v in inputs.items()}
    assert_close(run(model, dropped)[0], bare)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_reloaded_model_gives_the_same_outputs(family, trained, tmp_path):
    model, encode = trained(family)
    model.save_pretrained(tmp_path)
    auto = {"t5": "ForSeq2SeqLM", "gpt2": "ForCausalLM", "llama": "ForCausalLM"}.get(family, "")
    reloaded = getattr(transformers, f"AutoModel{auto}").from_pretrained(tmp_path)
    expected = run(model, inputs_of(encode, [LONG]))
    assert_close(run(reloaded, inputs_of(DiscourseTokenizer(reloaded), [LONG])), expected)


@pytest.mark.parametrize("family", ["bert", "llama"])
def test_another_head_keeps_w_sd_and_missing_w_sd_is_zero(family, stock, trained, tmp_path):
    model, _ = trained(family)
    model.save_pretrained(tmp_path / "sdrt")
    classifier = transformers.AutoModelForSequenceClassification.from_pretrained(tmp_path / "sdrt")
    assert_close(classifier.base_model.state_dict(), model.base_model.state_dict())
    stock(family)[0].save_pretrained(tmp_path / "stock")
    fresh = type(model).from_pretrained(tmp_path / "stock", config=model.config)
    terms = [weight for name, weight in fresh.named_parameters() if ".sd." in name]
    assert len(terms) == 4 and not any(weight.any() for weight in terms)


@pytest.mark.parametrize("bias", [False, True])
def test_a_layer_computes_the_formula(bias, stock, trained):
    model, _ = trained("bert", discourse_bias=bias, layers=(0,))
    outline = Outline([0, 11, 22], LINKS)
    encode = DiscourseTokenizer(model, stock("bert")[1], lambda texts: [outline] * len(texts))
    inputs, ids = (
        encode("one two , three four five six"),
        torch.tensor([-1, 0, 0, 0, 1, 1, 2, 2, -1]),
    )
    arrays = discourse_arrays(ids.numpy(), by_dependent(LINKS), 0, 3)
    dense = Discourse(**{name: torch.tensor(array)[None] for name, array in arrays.items()})
    attention = model.encoder.layer[0].attention.self
    with torch.no_grad():
        x = model.embeddings(inputs["input_ids"])
        parts = attention.query, attention.key, attention.value
        q, k, v = (part(x).unflatten(-1, (12, 32)).transpose(1, 2) for part in parts)
        scores = q @ k.mT / 32**0.5
        if bias:  # Every two of the three segments are linked.
            inside, same = (ids >= 0) & (ids >= 0)[:, None], ids == ids[:, None]
            scores += torch.where(same, *attention.sd.closeness) * inside
        mixed = (scores.softmax(-1) @ v).transpose(1, 2).flatten(2)
        term = attention.sd(x, dense)
        expected = model.encoder.layer[0].attention.output(mixed + term, x)
        expected = model.encoder.layer[0].feed_forward_chunk(expected)
        assert_close(model(**inputs, output_hidden_states=True).hidden_states[1], expected, **CLOSE)
    first, second = view_attention(model, inputs)["encoder"]
    assert_close(first.weights, scores.softmax(-1), **CLOSE)
    size = term.norm(dim=-1)
    assert_close(first.sd_share, size / (size + mixed.norm(dim=-1)), **CLOSE)
    assert not second.sd_share.any()
    assert model.config._attn_implementation == "sdpa"


def test_cross_attention_brings_the_source_s_places(trained):
    model, encode = trained("t5")
    inputs = encode(LONG, targets=SHORT)
    cross, seen = model.decoder.block[0].layer[1].EncDecAttention, {}
    hooks = [
        cross.q.register_forward_hook(lambda _, x, y: seen.update(target=x[0])),
        cross.k.register_forward_hook(lambda _, x, y: seen.update(source=x[0][0])),
        cross.o.register_forward_hook(lambda _, x, y: seen.update(output=x[0])),
    ]
    run(model, inputs)
    for hook in hooks:
        hook.remove()
    view, source = view_attention(model, inputs)["cross"][0], seen["source"]
    places = []
    for token, rows in enumerate(inputs["discourse"][0].tolist()):
        own, *heads = (source[token + start : token + end].mean(0) for start, end, _ in rows)
        links = [
            torch.cat([head, torch.eye(17)[label - 1]])
            for head, (*_, label) in zip(heads, rows[1:], strict=True)
            if label
        ]
        attached = torch.stack(links).mean(0) if links else torch.zeros(512 + 17)
        places.append(cross.sd.segment(torch.cat([own.nan_to_num(), attached])))

    def attend(values):
        return (view.weights @ values.unflatten(-1, (8, 64)).transpose(0, 1))[0].transpose(0, 1)

    mixed = attend(source @ cross.v.weight.T).flatten(1)
    term = cross.sd.token(seen["target"][0]) + attend(torch.stack(places)).flatten(1)
    assert_close(seen["output"][0], mixed + term, **CLOSE)
    size = term.norm(dim=-1)
    assert_close(view.sd_share[0], size / (size + mixed.norm(dim=-1)), **CLOSE)


def test_threads_and_pickles_change_nothing(trained):
    model, encode = trained("bert")
    batches = [encode(text) for text in (LONG, SHORT) * 8]
    expected = [run(model, batch) for batch in batches]
    with ThreadPoolExecutor(4) as pool:
        assert_close(list(pool.map(run, [model] * 16, batches)), expected)
    assert_close(run(pickle.loads(pickle.dumps(model)), batches[0]), expected[0])


def test_training_memory_is_linear_in_length():
    config = transformers.LlamaConfig(
        vocab_size=9, hidden_size=8, intermediate_size=8, num_attention_heads=1, num_hidden_layers=1
    )
    model = to_sdrt(transformers.LlamaModel(config), feature_dropout=0.0)

    def kept_for_backward(tokens):
        sizes, discourse = [], torch.zeros(1, tokens, 3, 3, dtype=torch.long)
        discourse[0, :, 0, 0], discourse[0, :, 0, 1] = -(torch.arange(tokens) % 8), 1
        with torch.autograd.graph.saved_tensors_hooks(lambda x: sizes.append(x.nbytes), id):
            model(torch.ones(1, tokens, dtype=torch.long), discourse=discourse)
        return sum(sizes)

    assert kept_for_backward(2000) < 10.1 * kept_for_backward(200)


def test_pairs_and_docs_keep_their_own_segments(trained):
    _, encode = trained("bert")
    doc = spacy.blank("en")("one two three")
    doc.spans["sdrt_segments"], doc._.relations = [doc[:1], doc[1:]], LINKS[:1]
    features = encode(doc, doc)["discourse"][0]
    assert features[:, 0, :2].tolist() == [[0, 0], *[[0, 1], [0, 2], [-1, 1], [0, 0]] * 2]
    assert features[6, 1, :2].tolist() == [-1, 0]
    assert not encode(["", " "])["discourse"].any()


@pytest.mark.parametrize(
    "options",
    [
        {"padding": "max_length", "max_length": 30},
        {"padding": True, "pad_to_multiple_of": 16, "padding_side": "left"},
        {"padding": True, "return_offsets_mapping": True, "return_special_tokens_mask": True},
    ],
)
def test_options_give_what_the_plain_tokenizer_gives(options, trained):
    _, encode = trained("bert")
    inputs = encode([LONG, SHORT], **options)
    expected = encode.tokenizer([LONG, SHORT], return_tensors="pt", **options)
    assert_close(without_discourse(inputs), dict(expected))
    own = inputs["discourse"][1, inputs["attention_mask"][1].bool()]
    assert torch.equal(own, encode(SHORT)["discourse"][0])


def test_what_is_unsupported_or_wrong_is_named(stock, trained):
    other = transformers.DistilBertModel(transformers.DistilBertConfig(n_layers=0, vocab_size=9))
    with pytest.raises(ValueError, match="'distilbert'.*bert, roberta, gpt2, llama, t5"):
        to_sdrt(other)
    model, encode = trained("bert")
    with pytest.raises(ValueError, match="already"):
        to_sdrt(model)
    with pytest.raises(ValueError, match=r"layers is \[2\], and the model has 2"):
        to_sdrt(stock("bert")[0], layers=[2])
    with pytest.raises(ValueError, match="Give a list"):
        to_sdrt(stock("bert")[0], layers=1)
    with pytest.raises(ValueError, match="both ways"):
        to_sdrt(stock("gpt2")[0], discourse_bias=True)
    with pytest.raises(ValueError, match="shape"):
        model(encode(SHORT)["input_ids"], discourse=encode(LONG)["discourse"])
    with pytest.raises(ValueError, match="Text 1 is None"):
        encode([SHORT, None])
    config = type(model.config)(sdrt={"format": 2}, num_hidden_layers=1, vocab_size=9)
    with pytest.raises(ValueError, match="Upgrade"):
        type(model)(config)
