"""The fastest that this CPU could run the networks, and where the rest of the time goes.

python benchmarks/ceiling.py CORPORA
"""

import gc
import json
import math
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
import onnxruntime
import torch
import typer
from onnx import TensorProto, helper, numpy_helper
from workloads import workloads

import spacy_sdrt
from spacy_sdrt.pipeline.assembly import networks_in

INT8 = "DynamicQuantizeMatMul"
PRODUCTS = (INT8, "MatMul", "FusedMatMul", "Gemm", "MultiHeadAttention")


def int8_rate(rows: int = 1024, inner: int = 1536, columns: int = 1536) -> float:
    """Operations a second of one core, in the best of many large 8-bit products."""
    weights = numpy_helper.from_array(np.ones((inner, columns), np.int8), "w")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "w"], ["y"])],
        "product",
        [helper.make_tensor_value_info("x", TensorProto.UINT8, [rows, inner])],
        [helper.make_tensor_value_info("y", TensorProto.INT32, [rows, columns])],
        [weights],
    )
    model = helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 20)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    feed = {"x": np.ones((rows, inner), np.uint8)}
    return 2 * rows * inner * columns / min(cpu_seconds(session.run, None, feed) for _ in range(50))


def cpu_seconds(work: Any, *arguments: Any) -> float:
    start = time.thread_time()
    work(*arguments)
    return time.thread_time() - start


def python_share(nlp: Any, texts: list[str]) -> tuple[float, float]:
    """One core's seconds for the texts, and the share of them outside the runtime."""
    run, inside = onnxruntime.InferenceSession.run, []

    def timed(*arguments: Any) -> Any:
        start = time.thread_time()
        outputs = run(*arguments)
        inside.append(time.thread_time() - start)
        return outputs

    with patch.object(onnxruntime.InferenceSession, "run", timed):
        whole = cpu_seconds(list, nlp.pipe(texts))
    return whole, 1 - sum(inside) / whole


def operators(texts: list[str]) -> tuple[float, float]:
    """By the runtime's profiler: the 8-bit operations, and the products' share of its time."""
    create, sessions = onnxruntime.InferenceSession, []
    with TemporaryDirectory() as folder:

        def profiled(model: bytes, options: Any, *rest: Any, **settings: Any) -> Any:
            options.enable_profiling = True
            options.profile_file_prefix = f"{folder}/{len(sessions)}"
            sessions.append(create(model, options, *rest, **settings))
            return sessions[-1]

        with patch.object(onnxruntime, "InferenceSession", profiled):
            list(spacy_sdrt.load(bias=False).pipe(texts))
        events = [e for s in sessions for e in json.loads(Path(s.end_profiling()).read_text())]
    operations, microseconds = 0, Counter[str]()
    for event in (event for event in events if event["cat"] == "Node"):
        about = event["args"]
        microseconds[about["op_name"]] += event["dur"]
        if about["op_name"] == INT8:
            inputs, outputs = (
                about[f"{end}_type_shape"][0]["float"] for end in ("input", "output")
            )
            operations += 2 * inputs[-1] * math.prod(outputs)
    return operations, sum(microseconds[name] for name in PRODUCTS) / microseconds.total()


def main(corpora: Path, comments: int = 300) -> None:
    torch.set_num_threads(1)
    everything = workloads(corpora)["comments"]
    texts, rate = everything[:comments], int8_rate()
    # First, since pipelines share a trunk, and its session must be a new one to be profiled.
    operations, products = operators(texts)
    gc.collect()
    nlp = spacy_sdrt.load(bias=False)
    list(nlp.pipe(everything[-32:]))
    seconds, python = python_share(nlp, texts)
    pieces = sum(len(networks_in(nlp)["trunk"].splitter(text)) for text in texts)
    figures = {
        "8-bit operations a piece": f"{operations / pieces / 1e6:.1f} million",
        "one core's 8-bit rate": f"{rate / 1e9:.0f} billion a second",
        "the limit, comments a second a core": f"{rate / operations * len(texts):.0f}",
        "reached": f"{len(texts) / seconds:.0f}, or {operations / rate / seconds:.0%}",
        "time in matrix products and attention": f"{(1 - python) * products:.0%}",
        "in other operators": f"{(1 - python) * (1 - products):.0%}",
        "in Python, spaCy and the tokenizers": f"{python:.0%}",
    }
    print("| | |\n| --- | --- |", *(f"| {k} | {v} |" for k, v in figures.items()), sep="\n")


if __name__ == "__main__":
    typer.run(main)
