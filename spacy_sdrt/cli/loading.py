"""The pipeline that --model, --scorer and --gpu-id ask for."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language

    from ..batch.cluster import Cluster


def use_gpu(gpu_id: int) -> None:
    """Run what is loaded from now on on that GPU; -1 leaves it on the CPU."""
    if gpu_id < 0:
        return
    from thinc.api import require_gpu

    try:
        require_gpu(gpu_id)
    except (ValueError, RuntimeError) as error:
        raise ValueError(
            f"GPU {gpu_id} cannot be used ({error}). It needs a CUDA build of torch and CuPy; "
            "--gpu-id -1 runs on the CPU."
        ) from error


@contextmanager
def _starting_up() -> Iterator[None]:
    """Hide from the garbage collector what a process's first pipeline imports.

    It would go through all of torch and spaCy again and again, while loading, working and exiting.
    """
    if gc.get_freeze_count() or not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@_starting_up()
def load_pipeline(
    model: str | None = None,
    scorer: str | None = None,
    gpu_id: int = -1,
    *,
    bias: bool = True,
    semantics: bool = False,
    senses: Path | None = None,
) -> "Language":
    """Load the default pipeline or a saved one, with another scorer in its ranker if asked."""
    from ..pipeline.loading import find_semantics, load

    use_gpu(gpu_id)
    nlp = load(model, bias=bias, scorer=scorer, semantics=semantics or bool(senses))
    if senses:
        find_semantics(nlp).resolver.add_senses(senses)
    return nlp


@_starting_up()
def load_segmenter(model: str | None, gpu_id: int = -1) -> "Language":
    """The default pipeline, or a saved one that need not score toxicity."""
    import spacy

    from ..pipeline.loading import load

    use_gpu(gpu_id)
    return spacy.load(model) if model else load(bias=False)


def load_scorer(model: str | None, scorer: str | None, gpu_id: int = -1) -> "Language | str":
    """What `audit` takes: the name of another classifier, or else a pipeline."""
    use_gpu(gpu_id)
    return scorer or load_pipeline(model, bias=False)


def cluster_of(ray: bool, workers: int | None, gpus: float, gpu_id: int) -> "Cluster | None":
    """The cluster that --ray, --workers and --gpus-per-worker ask for, if any."""
    if not ray:
        if workers or gpus:
            raise ValueError("--workers and --gpus-per-worker need --ray.")
        return None
    if gpu_id >= 0:
        raise ValueError("Ray chooses each worker's GPU. Give --gpus-per-worker, not --gpu-id.")
    from ..batch.cluster import Cluster

    return Cluster(workers, gpus)
