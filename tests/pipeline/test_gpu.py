import pytest
import spacy
from thinc.compat import has_cupy_gpu, has_torch_cuda_gpu

import spacy_sdrt
from spacy_sdrt.pipeline.assembly import networks_in

pytestmark = [
    pytest.mark.gpu,
    pytest.mark.skipif(not (has_cupy_gpu and has_torch_cuda_gpu), reason="needs CUDA and CuPy"),
]


def test_the_gpu_runs_torch_and_agrees_with_the_cpu(nlp, texts):
    on_cpu = list(nlp.pipe(texts))
    spacy.require_gpu()
    try:
        on_gpu = spacy_sdrt.load()
        for doc, expected in zip(on_gpu.pipe(texts), on_cpu, strict=True):
            assert doc._.toxicity == pytest.approx(expected._.toxicity, abs=0.05)
        assert all(next(net._module.parameters()).is_cuda for net in networks_in(on_gpu).values())
    finally:
        spacy.require_cpu()
