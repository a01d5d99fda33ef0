import json
import zlib

import numpy as np
import pytest
import safetensors.numpy
import torch
import transformers

import spacy_sdrt
from spacy_sdrt.layers.attention import Discourse
from spacy_sdrt.layers.losses import attention_loss
from spacy_sdrt.layers.modules import MODULES
from spacy_sdrt.layers.network import Network
from spacy_sdrt.layers.shim import SHIPPED
from spacy_sdrt.pipeline.assembly import replace_networks
from spacy_sdrt.training.pretrained import cut_encoder

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def test_trunk_and_untrained_judge_equal_the_stock_encoder():
    networks = cut_encoder(
        MINILM, trunk_depth=3, segmenter_depth=1, judge_depth=3, mode="discourse"
    )
    inputs = transformers.AutoTokenizer.from_pretrained(MINILM)(
        ["A short one.", "And one that is a good deal longer."], padding=True, return_tensors="pt"
    )
    mask = inputs.attention_mask.bool()
    discourse = Discourse(
        torch.ones(2, 1, mask.shape[1]), torch.ones(2, 1, 1), torch.ones(2, 1, 17)
    )
    with torch.no_grad():
        expected = transformers.AutoModel.from_pretrained(MINILM)(**inputs).last_hidden_state
        (states,) = networks["trunk"].module(inputs.input_ids, mask)
        for layer in networks["judge"].module.layers:
            states = layer(states, mask, discourse)
    torch.testing.assert_close(states[mask], expected[mask], atol=1e-4, rtol=0)


def in_torch(network):
    weights = {name: tensor.numpy() for name, tensor in network.module.state_dict().items()}
    return Network(network.kind, network.settings, network.tokenizer, weights)


def test_the_cpu_form_agrees_with_torch(nlp, texts):
    reference = spacy_sdrt.load(bias=False)
    replace_networks(reference, in_torch)
    for ours, exact in zip(nlp.pipe(texts), reference.pipe(texts), strict=True):
        assert ours._.toxicity == pytest.approx(exact._.toxicity, abs=0.05)


def test_the_shipped_weights_are_small_and_name_no_machine():
    files = list(SHIPPED.glob("*.safetensors"))
    assert {file.stem for file in files} == set(MODULES)
    assert sum(path.stat().st_size for path in files) < 45e6
    for path in files:
        graph = zlib.decompress(safetensors.numpy.load_file(path)["__graph__"].tobytes())
        assert graph and b".py" not in graph


@pytest.mark.parametrize("damage", [lambda data: data[:-100], lambda data: b"not weights"])
def test_a_damaged_file_is_refused(damage):
    with pytest.raises(ValueError, match="cut short"):
        Network.from_bytes(damage((SHIPPED / "linker.safetensors").read_bytes()))


def test_a_later_format_asks_for_an_upgrade():
    tensors = safetensors.numpy.load_file(SHIPPED / "linker.safetensors")
    tensors["__header__"] = np.frombuffer(zlib.compress(json.dumps({"format": 2}).encode()), "u1")
    with pytest.raises(ValueError, match="Upgrade"):
        Network.from_bytes(safetensors.numpy.save(tensors))


def test_attention_loss_is_cross_entropy_over_the_rows_with_a_rationale():
    attention = torch.tensor([[0.5, 0.25, 0.25], [0.1, 0.1, 0.8]])
    rationale = torch.tensor([[1.0, 1.0, 0.0], [0.0, 0.0, 0.0]])
    assert attention_loss(attention, rationale) == pytest.approx(1.5 * np.log(2))
