"""The candidates for the CPU path, each running the whole pipeline. Needs `pip install openvino`.

python benchmarks/runtimes.py CORPORA [--model FULL_PRECISION_PIPELINE]
"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
import typer

from spacy_sdrt.corpora.toxicity import read_source
from spacy_sdrt.evaluation.toxicity import texts_of
from spacy_sdrt.layers.export import export, to_onnx
from spacy_sdrt.layers.network import Network
from spacy_sdrt.layers.runtime import Feed, Graph, Session, run_windows_in_torch
from spacy_sdrt.pipeline.assembly import replace_networks
from spacy_sdrt.pipeline.loading import load

Runner = Callable[[Sequence[Feed]], list[list[np.ndarray]]]


def in_torch(network: Network, *, bf16: bool) -> Runner:
    def run(feeds: Sequence[Feed]) -> list[list[np.ndarray]]:
        with torch.autocast("cpu", torch.bfloat16, enabled=bf16):
            return run_windows_in_torch(network.module, feeds, torch.device("cpu"))

    return run


def float_graph(network: Network) -> Graph:
    return to_onnx(network.module, network, external=set())


def blockwise(network: Network) -> Runner:
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    model = onnx.load_from_string(float_graph(network).data)
    quantiser = MatMulNBitsQuantizer(model, bits=8, is_symmetric=True, accuracy_level=4)
    quantiser.process()
    return Session(Graph(quantiser.model.model.SerializeToString(), []), {}).run_windows


def in_openvino(network: Network) -> Runner:
    import openvino

    core = openvino.Core()
    model = core.read_model(float_graph(network).data)
    compiled = core.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "bf16"})
    return lambda feeds: [
        [output[0] for output in compiled({k: v[None] for k, v in feed.items()}).to_tuple()]
        for feed in feeds
    ]


CANDIDATES: dict[str, Callable[[Network], Runner]] = {
    "torch, fp32": partial(in_torch, bf16=False),
    "torch, bf16": partial(in_torch, bf16=True),
    "OpenVINO, bf16": in_openvino,
    "ONNX Runtime, fp32": lambda network: Session(float_graph(network), {}).run_windows,
    "ONNX Runtime, block-wise 8-bit": blockwise,
    "ONNX Runtime, dynamic int8": lambda network: export(network).run_windows,
}


def running_on(candidate: Callable[[Network], Runner], network: Network) -> Network:
    if network.kind == "linker":
        return network
    stand_in: Any = Network(network.kind, network.settings, network.tokenizer)
    stand_in.run_windows = candidate(network)
    return stand_in


def main(corpora: Path, model: str = "") -> None:
    texts, exact = texts_of(read_source(corpora, "toxic_spans", "dev")), None
    print("| runtime | comments a second | change in score, 99th percentile |\n| --- | --- | --- |")
    for name, candidate in CANDIDATES.items():
        nlp = load(model or None, bias=False)
        replace_networks(nlp, partial(running_on, candidate))
        list(nlp.pipe(texts[:50]))
        start = time.perf_counter()
        scores = np.array([doc._.toxicity["toxicity"] for doc in nlp.pipe(texts)])
        rate = len(texts) / (time.perf_counter() - start)
        exact = scores if exact is None else exact
        print(f"| {name} | {rate:.0f} | {np.percentile(abs(scores - exact), 99):.3f} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
