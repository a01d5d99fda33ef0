import copy
from random import Random

import pytest
import torch
from torch.testing import assert_close

from spacy_sdrt.discourse.relations import RELATIONS, Relation
from spacy_sdrt.hf import DiscourseTokenizer
from spacy_sdrt.hf.outlines import Outline

DECODERS = ["gpt2", "llama", "t5"]
TEXT = "She said “close the bridge”, because it is unsafe. Nobody believed her, so it stayed open."
PROMPTS = ["The road was closed. We waited, because", "It rained, so"]
CLOSE = {"atol": 5e-3, "rtol": 1e-4}


def inputs_for(encode, ids):
    """The inputs for a row of ids that the decoder reads."""
    features = torch.tensor(encode.prefixes([ids])[0])[None]
    if not encode.config.is_encoder_decoder:
        return {"input_ids": torch.tensor([ids]), "discourse": features}
    decoder = {"decoder_input_ids": torch.tensor([ids]), "decoder_discourse": features}
    return {**encode(PROMPTS[0]), **decoder}


@pytest.mark.parametrize("family", DECODERS)
@torch.no_grad()
def test_a_later_token_never_changes_an_earlier_logit(family, trained):
    model, encode = trained(family)
    ids, chance = encode.tokenizer(TEXT)["input_ids"], Random(0)
    inputs = inputs_for(encode, ids)
    assert inputs.get("decoder_discourse", inputs["discourse"])[..., 1:, 2].any()
    logits = model(**inputs).logits
    for cut in chance.sample(range(1, len(ids)), 3):
        changed = ids[:cut] + [chance.randrange(10, 3000) for _ in ids[cut:]]
        other = model(**inputs_for(encode, changed)).logits
        assert_close(other[:, :cut], logits[:, :cut], atol=1e-4, rtol=1e-5)
        assert not torch.allclose(other[:, cut], logits[:, cut])


@pytest.mark.parametrize("family", ["gpt2", "t5"])
@torch.no_grad()
def test_texts_that_begin_alike_get_the_same_first_logits(family, trained):
    model, encode = trained(family)
    # Read whole, "that" begins a segment in the first text and not in the second.
    texts = ["The mayor said that the bridge will close.", "The mayor said that."]
    inputs = encode([TEXT] * 2, targets=texts) if family == "t5" else encode(texts)
    first, second = model(**inputs).logits[:, :4]
    assert_close(first, second, atol=1e-4, rtol=1e-5)


@pytest.mark.parametrize(
    ("family", "settings"),
    [("gpt2", {}), ("gpt2", {"stride": 3, "window": 6}), ("llama", {}), ("t5", {})],
)
@torch.no_grad()
def test_generation_agrees_with_and_without_the_cache_and_with_training(family, settings, trained):
    model, encode = trained(family, **settings)
    left = copy.copy(encode)
    left.tokenizer = copy.deepcopy(encode.tokenizer)
    left.tokenizer.padding_side = "right" if family == "t5" else "left"
    options = {"max_new_tokens": 6, "min_new_tokens": 6, "do_sample": False, "pad_token_id": 0}
    options |= {"return_dict_in_generate": True, "output_logits": True, **left(PROMPTS)}
    for beams in (2, 1):
        cached = model.generate(**options, num_beams=beams)
        uncached = model.generate(**options, num_beams=beams, use_cache=False)
        assert torch.equal(cached.sequences, uncached.sequences)
        assert_close(cached.logits, uncached.logits, **CLOSE)
    for row in range(1 if family == "t5" else 2):
        padding = int((options["attention_mask"][row] == 0).sum())
        taught = model(**inputs_for(encode, cached.sequences[row, padding:-1].tolist())).logits
        assert_close(torch.stack(cached.logits, 1)[row], taught[0, -6:], **CLOSE)


def test_generate_reads_a_bare_prompt_and_follows_a_cropped_cache(trained):
    model, encode = trained("gpt2")
    inputs = encode("It rained, so we stayed in. It rained, so")
    options = {"max_new_tokens": 6, "do_sample": False, "pad_token_id": 0}
    expected = model.generate(**inputs, **options)
    assert torch.equal(model.generate(inputs["input_ids"], **options), expected)
    assert torch.equal(model.generate(**inputs, **options, prompt_lookup_num_tokens=3), expected)


def test_a_reference_target_does_not_steer_generation(trained):
    model, encode = trained("t5")
    options = {"max_new_tokens": 6, "return_dict_in_generate": True, "output_logits": True}
    told = model.generate(**encode(PROMPTS[0], targets="Yes. No, because it is."), **options)
    assert_close(told.logits, model.generate(**encode(PROMPTS[0]), **options).logits)


def test_a_token_has_the_reading_of_its_own_prefix(stock, trained):
    def at_commas(texts):
        """Finds a boundary only once two words follow it."""
        found = [", " in text and " " in text.split(", ")[1] for text in texts]
        linked = Outline([0, 9], [Relation(0, 1, "Result")])
        return [linked if is_found else Outline([0], []) for is_found in found]

    model = copy.deepcopy(trained("gpt2")[0])
    features = DiscourseTokenizer(model, stock("gpt2")[1], at_commas)("one two, three four five")
    own, head = features["discourse"][0, :, 0].tolist(), features["discourse"][0, :, 1].tolist()
    assert [start for start, _, _ in own] == [0, -1, -2, -3, -1, -2]
    result = RELATIONS.index("Result") + 1
    assert head == [[0, 0, 0]] * 4 + [[-4, -1, result], [-5, -2, result]]


def test_what_would_leak_or_go_wrong_is_refused(trained):
    model, encode = trained("gpt2")
    both_ways = trained("bert")[1](TEXT)
    with pytest.raises(ValueError, match="later tokens"):
        model(both_ways["input_ids"], discourse=both_ways["discourse"])
    with pytest.raises(ValueError, match="dynamic KV cache"):
        model.generate(**encode(TEXT), max_new_tokens=2, cache_implementation="static")
    with pytest.raises(ValueError, match="prefill_chunk_size"):
        model.generate(**encode(TEXT), max_new_tokens=2, prefill_chunk_size=4)
