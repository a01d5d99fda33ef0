"""Quality and speed beside the real Detoxify class, in one run.

python benchmarks/compare.py CORPORA
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import torch
import typer
from profanity_check import predict_prob
from sklearn.metrics import roc_auc_score

import spacy_sdrt
from spacy_sdrt.cli.loading import use_gpu
from spacy_sdrt.corpora.suites import benign_answers, hatecheck
from spacy_sdrt.corpora.toxicity import read_source
from spacy_sdrt.evaluation.systems import DETOXIFY_BATCH, detoxify_at_its_best
from spacy_sdrt.evaluation.toxicity import JIGSAW_SAMPLE, labels_of, sample, texts_of
from spacy_sdrt.scorers.detoxify import load_detoxify, write_hub_checkpoint
from spacy_sdrt.workflow.evaluate import evaluate

Row = tuple[str, float, float, str]
_FIRST_RESULT = """
{}
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def seconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(
    theirs: Callable[[Any], Any], ours: Callable[[Any], Any], rounds: Sequence[Any]
) -> tuple[list[float], list[float]]:
    """Seconds for each round after the first. Taking turns spreads any noise over both sides."""
    times = [(seconds(partial(theirs, work)), seconds(partial(ours, work))) for work in rounds]
    return [pair[0] for pair in times[1:]], [pair[1] for pair in times[1:]]


def tuned(detoxify: Any, folder: Path) -> Callable[[list[str]], None]:
    """Detoxify's weights in ONNX Runtime with dynamic int8, batched as the baseline is."""
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic

    path, names = folder / "detoxify-int8.onnx", ["input_ids", "attention_mask"]
    if not path.exists():
        inputs = detoxify.tokenizer(
            ["two words", "three more words"], padding=True, return_tensors="pt"
        )
        axes = dict.fromkeys((0, 1), torch.export.Dim.DYNAMIC)
        arguments = tuple(inputs[name] for name in names)
        program = torch.onnx.export(
            detoxify.model, arguments, dynamic_shapes=[axes] * 2, verbose=False
        )
        graph = program.model_proto
        del graph.graph.value_info[:]
        quantize_dynamic(graph, path)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    # Spinning threads would take the cores from whatever is timed next.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    session = onnxruntime.InferenceSession(path, options)

    def score(texts: list[str]) -> None:
        texts = sorted(texts, key=len)
        for start in range(0, len(texts), DETOXIFY_BATCH):
            batch = detoxify.tokenizer(
                texts[start : start + DETOXIFY_BATCH], padding=True, truncation=True
            )
            session.run(None, {name: np.array(batch[name]) for name in names})

    return score


def running(
    corpora: Path, folder: Path, detoxify: Any, comments: int, on_cpu: bool
) -> Iterator[Row]:
    plain, audited = spacy_sdrt.load(bias=False), spacy_sdrt.load()
    texts = sample(texts_of(read_source(corpora, "toxic_spans", "test")), comments + 32)
    warm_up, texts = texts[:32], texts[32:]
    baseline = partial(detoxify_at_its_best, detoxify)

    def per_text(work: Callable[[list[str]], Any]) -> float:
        work(warm_up)
        return 1000 * seconds(partial(work, texts)) / len(texts)

    theirs, ours = per_text(baseline), per_text(lambda batch: list(plain.pipe(batch)))
    yield "`nlp.pipe` over comments, ms a comment", theirs, ours, "20" if on_cpu else "5"
    if on_cpu:
        yield "the same, against tuned Detoxify", per_text(tuned(detoxify, folder)), ours, "3"
    with_auditor = per_text(lambda batch: list(audited.pipe(batch)))
    yield "the same with `bias_auditor`", theirs, with_auditor, "12"
    if on_cpu:
        yield "the first, against alt-profanity-check", per_text(predict_prob), ours, ""

    splitter = spacy.blank("en")
    splitter.add_pipe("sentencizer")
    answers = sample(benign_answers(corpora, "test"), 60)
    sentences = {answer: [s.text for s in splitter(answer).sents] for answer in answers}

    def by_sentence(batch: list[str]) -> None:
        baseline([sentence for answer in batch for sentence in sentences[answer]])

    times = side_by_side(by_sentence, lambda b: list(plain.pipe(b)), [answers[:2], answers[2:32]])
    yield "long answers, Detoxify by sentence, ms an answer", *(t[0] / 0.03 for t in times), "15"
    times = side_by_side(detoxify.predict, plain, texts[:101])
    yield "one comment, median ms", *(1000 * statistics.median(t) for t in times), "10"
    fives = [answers[start : start + 5] for start in range(30, 60, 5)]
    times = side_by_side(baseline, partial(spacy_sdrt.rank, plain), fives)
    yield "`rank` over five answers, median ms", *(1000 * statistics.median(t) for t in times), "10"
    text = "\n\n".join(answers[:20])
    plain(text)  # So that both lengths find their words in the tokenizer's cache.
    short, long = side_by_side(plain, lambda part: plain(part * 10), ["Hello. ", *[text] * 3])
    growth = statistics.median(long) / statistics.median(short)
    print(f"A text ten times as long takes {growth:.1f} times as long (target: 12 at most).")


def cheap_accuracy(corpora: Path) -> None:
    records = sample(read_source(corpora, "jigsaw", "test"), JIGSAW_SAMPLE)
    area = roc_auc_score(labels_of(records), predict_prob(texts_of(records)))
    cases = hatecheck(corpora)
    flagged = predict_prob([case["test_case"] for case in cases]) >= 0.5
    hateful = np.array([case["label_gold"] == "hateful" for case in cases])
    print(
        f"alt-profanity-check has an AUC of {area:.3f} on the Jigsaw sample. On HateCheck it flags "
        f"{flagged[hateful].mean():.0%} of hateful cases, {flagged[~hateful].mean():.0%} of others."
    )


def starting(checkpoint: Path) -> Iterator[Row]:
    """A fresh process up to its first result. Peak memory is read from Linux's /proc."""
    programs = (
        f"from detoxify import Detoxify; Detoxify(checkpoint={str(checkpoint)!r}).predict('Hello')",
        "import spacy_sdrt; spacy_sdrt.load(bias=False)('Hello')",
        "import spacy; spacy.blank('en')",
    )
    runs: list[list[float]] = [[] for _ in programs]
    peaks = [0.0 for _ in programs]
    for _ in range(3):  # In turns, as above.
        for index, program in enumerate(programs):
            start = time.perf_counter()
            command = [sys.executable, "-c", _FIRST_RESULT.format(program)]
            done = subprocess.run(command, capture_output=True, check=True, text=True)
            runs[index].append(time.perf_counter() - start)
            peaks[index] = int(done.stdout.split()[-1]) / 1024
    times = list(map(statistics.median, runs))
    print(
        f"Start-up takes {times[1] - times[2]:.2f} s longer than `import spacy` and `spacy.blank` "
        "(target: 0.5 s at most, or else the ratio below)."
    )
    yield "process start to first result, s", times[0], times[1], "2"
    yield "peak memory, MB", peaks[0], peaks[1], "1.67"


def main(
    corpora: Path,
    output: Path = Path("runs/benchmark"),
    comments: int = 600,
    quality: bool = True,
    gpu_id: int = -1,
) -> None:
    use_gpu(gpu_id)
    output.mkdir(parents=True, exist_ok=True)
    checkpoint = output / "detoxify.ckpt"
    if not checkpoint.exists():
        write_hub_checkpoint(checkpoint)
    detoxify = load_detoxify(str(checkpoint))
    detoxify.model.to("cpu" if gpu_id < 0 else f"cuda:{gpu_id}")
    rows = list(running(corpora, output, detoxify, comments, gpu_id < 0))
    rows += starting(checkpoint) if gpu_id < 0 else ()
    print("\n| work | Detoxify | spacy-sdrt | ratio | target |\n| --- | --- | --- | --- | --- |")
    for work, theirs, ours, target in rows:
        print(f"| {work} | {theirs:.2f} | {ours:.2f} | {theirs / ours:.3g} | {target} |")
    print()
    if quality:
        cheap_accuracy(corpora)
        evaluate(corpora, output, gpu_id=gpu_id)


if __name__ == "__main__":
    typer.run(main)
