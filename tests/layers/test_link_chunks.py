import numpy as np
import pytest
import torch

from spacy_sdrt.discourse.graph import candidates
from spacy_sdrt.layers import link_chunks
from spacy_sdrt.layers.linking import UNIT_WIDTH
from spacy_sdrt.layers.network import Network
from spacy_sdrt.layers.segmenting import linker_feed


@pytest.mark.parametrize("kind", ["shipped", "random"])
def test_the_linker_gives_the_same_in_chunks(nlp, monkeypatch, kind):
    torch.manual_seed(0)
    linker = nlp.get_pipe("sdrt_segmenter").networks["linker"]
    if kind == "random":
        linker = Network("linker", {"rounds": 2})
    counts = [3, 260, *[1] * 130, 40]
    speakers = ["ann", "bo"] * (sum(counts) // 2) + ["cy"]
    units = np.random.default_rng(0).normal(size=(sum(counts), UNIT_WIDTH)).astype("f")
    pairs = candidates(counts, speakers)
    feed = linker_feed("rounds" in linker.settings, units, pairs, speakers, ())
    monkeypatch.setattr(link_chunks, "MOST_UNITS", 50)
    for chunked, whole in zip(link_chunks.run_linker(linker, feed), linker.run(feed), strict=True):
        np.testing.assert_allclose(chunked, whole, atol=1e-4, rtol=1e-4)
