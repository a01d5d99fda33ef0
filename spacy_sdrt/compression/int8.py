"""Dynamic int8 quantisation, as ONNX Runtime deploys it."""

import logging
import warnings
from pathlib import Path

import onnxruntime
import torch

from ..extras import require
from .classifier import Classifier
from .predictions import Network

INPUTS = ("input_ids", "attention_mask")


def quantise(classifier: Classifier, path: Path) -> Network:
    """Write the classifier to an ONNX file with 8-bit weights, and return what runs that file."""
    require("onnxscript", "train")
    from onnxruntime.quantization import quantize_dynamic

    sample = tuple(torch.ones(2, 8, dtype=torch.int64) for _ in INPUTS)
    free = dict.fromkeys((0, 1), torch.export.Dim.DYNAMIC)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            classifier,
            sample,
            input_names=INPUTS,
            output_names=("logits", "attention"),
            dynamic_shapes=(free, free),
            verbose=False,
        )
        assert program is not None
        exact = program.model_proto
        # The quantiser transposes some weights, and would then trip over their recorded shapes.
        del exact.graph.value_info[:]
        quantize_dynamic(exact, path, per_channel=True)

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    # Without this, 8-bit products overflow on x86 processors that lack VNNI.
    options.add_session_config_entry("session.x64quantprecision", "1")
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def run(ids: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        feed = dict(zip(INPUTS, (ids.numpy(), mask.numpy()), strict=True))
        logits, attention = session.run(None, feed)
        return torch.from_numpy(logits), torch.from_numpy(attention)

    return run
