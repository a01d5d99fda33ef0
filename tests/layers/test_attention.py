import numpy as np
import pytest
import spacy
import thinc
import torch
from thinc.api import Adam

from spacy_sdrt.discourse.relations import RELATIONS, Relation
from spacy_sdrt.layers.thinc_attention import Segmented, view_attention

WIDTH, HEADS = 8, 2
SEGMENTS = [0, 0, 1, 1, 1, 2, -1]
LINKS = [Relation(0, 1, "Contrast"), Relation(0, 2, "Comment"), Relation(1, 2, "Attribution")]
SETTINGS = [("linear", False), ("discourse", False), ("discourse", True)]


def make_layer(mode="discourse", bias=False, randomise=True):
    torch.manual_seed(0)
    layer = thinc.registry.get("layers", "sdrt_attention.v1")(WIDTH, HEADS, mode, bias).initialize()
    for weight in layer.shims[0]._model.parameters() if randomise else ():
        torch.nn.init.normal_(weight, std=0.3)
    return layer


def weights_of(layer):
    return {k: v.double().numpy().copy() for k, v in layer.shims[0]._model.state_dict().items()}


def vectors(tokens, seed=0):
    return np.random.default_rng(seed).normal(size=(tokens, WIDTH)).astype("f")


def formula(w, x, segments=SEGMENTS, links=LINKS):
    """softmax(QK^T / sqrt(d_k)) V + SD in float64, a token at a time."""
    x, size = x.astype(np.float64), WIDTH // HEADS
    q, k, v = np.split(x @ w["qkv.weight"].T + w["qkv.bias"], 3, axis=1)
    linked = {frozenset(link[:2]) for link in links}
    means = {s: x[np.array(segments) == s].mean(0) for s in segments}
    out = np.zeros_like(x)
    for i, own in enumerate(segments):
        for head in range(HEADS):
            part = slice(head * size, (head + 1) * size)
            scores = k[:, part] @ q[i, part] / np.sqrt(size)
            for j, other in enumerate(segments if "closeness" in w else ()):
                if own == other >= 0:
                    scores[j] += w["closeness"][0, head].item()
                elif frozenset((own, other)) in linked:
                    scores[j] += w["closeness"][1, head].item()
            out[i, part] = np.exp(scores) / np.exp(scores).sum() @ v[:, part]
        w_sd, features = w["sd.token.weight"], x[i]
        if "sd.segment.weight" in w and own >= 0:
            heads = [
                np.append(means[link.head], np.eye(len(RELATIONS))[RELATIONS.index(link.label)])
                for link in links
                if link.dependent == own
            ]
            attached = np.mean(heads, 0) if heads else np.zeros(WIDTH + len(RELATIONS))
            w_sd = np.hstack([w_sd, w["sd.segment.weight"]])
            features = np.concatenate([x[i], means[own], attached])
        out[i] += w_sd @ features
    return out


def slopes(function, array):
    result = np.zeros_like(array)
    for index in np.ndindex(array.shape):
        array[index] += 1e-5
        above = function()
        array[index] -= 2e-5
        result[index] = (above - function()) / 2e-5
        array[index] += 1e-5
    return result


@pytest.mark.parametrize(("mode", "bias"), SETTINGS)
def test_output_is_the_formula_whatever_the_padding(mode, bias):
    layer, long, short = make_layer(mode, bias), vectors(7), vectors(2, seed=1)
    outputs = layer.predict([Segmented(short, [0, 0]), Segmented(long, SEGMENTS, LINKS)])
    weights = weights_of(layer)
    np.testing.assert_allclose(outputs[0], formula(weights, short, [0, 0], []), atol=1e-5)
    np.testing.assert_allclose(outputs[1], formula(weights, long), atol=1e-5)


@pytest.mark.parametrize(("mode", "bias"), SETTINGS)
def test_gradients_match_finite_differences(mode, bias):
    layer, x, upstream = make_layer(mode, bias), vectors(7), vectors(7, seed=2)
    _, backprop = layer.begin_update([Segmented(x, SEGMENTS, LINKS)])
    (d_x,) = backprop([upstream])
    weights, x = weights_of(layer), x.astype(np.float64)

    def loss():
        return (formula(weights, x) * upstream).sum()

    np.testing.assert_allclose(d_x, slopes(loss, x), atol=1e-4)
    for name, weight in layer.shims[0]._model.named_parameters():
        np.testing.assert_allclose(weight.grad, slopes(loss, weights[name]), atol=1e-4)


def test_a_new_layer_is_plain_attention():
    layer, x = make_layer(randomise=False), vectors(7)
    weights = weights_of(layer)
    stock = torch.nn.MultiheadAttention(WIDTH, HEADS, dtype=torch.float64)
    stock.load_state_dict(
        {
            "in_proj_weight": torch.tensor(weights["qkv.weight"]),
            "in_proj_bias": torch.tensor(weights["qkv.bias"]),
            "out_proj.weight": torch.eye(WIDTH),
            "out_proj.bias": torch.zeros(WIDTH),
        }
    )
    expected = stock(*[torch.tensor(x).double()] * 3)[0].detach()
    np.testing.assert_allclose(
        layer.predict([Segmented(x, SEGMENTS, LINKS)])[0], expected, atol=1e-5
    )


def test_weights_and_sd_s_share_come_on_request():
    layer, x = make_layer(bias=True), vectors(7)
    view, weights = view_attention(layer, [Segmented(x, SEGMENTS, LINKS)]), weights_of(layer)
    mixed = formula({name: w * (not name.startswith("sd.")) for name, w in weights.items()}, x)
    values = (x @ weights["qkv.weight"].T + weights["qkv.bias"])[:, -WIDTH // HEADS :]
    last_head = view.weights[0, -1].numpy() @ values
    np.testing.assert_allclose(last_head, mixed[:, -WIDTH // HEADS :], atol=1e-5)
    sd, rest = np.linalg.norm([formula(weights, x) - mixed, mixed], axis=-1)
    np.testing.assert_allclose(view.sd_share[0], sd / (sd + rest), atol=1e-5)


def test_it_learns_and_reloads():
    layer, optimizer = make_layer(randomise=False), Adam(0.02)
    inputs, target = [Segmented(vectors(7), SEGMENTS, LINKS)], vectors(7, seed=3)
    for _ in range(150):
        (output,), backprop = layer.begin_update(inputs)
        backprop([output - target])
        layer.finish_update(optimizer)
    reloaded = make_layer().from_bytes(layer.to_bytes())
    assert np.abs(reloaded.predict(inputs)[0] - target).mean() < 0.05


def test_spacy_resolves_it_and_it_takes_bare_or_empty_arrays():
    config = {"layer": {"@architectures": "sdrt_attention.v1", "width": WIDTH, "heads": HEADS}}
    layer = spacy.registry.resolve(config)["layer"].initialize()
    assert [y.shape for y in layer.predict([vectors(3), vectors(0)])] == [(3, WIDTH), (0, WIDTH)]


def test_bad_settings_and_inputs_are_named():
    with pytest.raises(ValueError, match="'cubic'"):
        make_layer("cubic")
    with pytest.raises(ValueError, match="2 segment ids for 3 tokens"):
        make_layer().predict([Segmented(vectors(3), [0, 0])])
