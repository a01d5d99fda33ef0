"""Runs a job for each file on Ray Data, with one model for each worker."""

import logging
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

from ..extras import require

_RETRIES = 3  # For each file. Without a bound, one that kills its worker would run for ever.
_LOCAL_SETTINGS = {
    "RAY_BACKEND_LOG_LEVEL": "fatal",
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # On every system, this means loopback only.
}


@dataclass(frozen=True)
class Cluster:
    """`workers` defaults to one for each core, or for each share `gpus_per_worker` of a GPU."""

    workers: int | None = None
    gpus_per_worker: float = 0

    def map_files(
        self, load: Callable[..., Any], job: Callable[[Any, Path], Any], files: Sequence[Path]
    ) -> Iterator[Any]:
        """Yield `job(model, file)` for each file, in order, where `model = load(gpu_id=...)`.

        A job whose worker dies runs again, so it must be safe to repeat.
        """
        with connect() as ray:
            count = min(self._count_workers(ray.cluster_resources()), len(files))
            jobs = ray.data.range(len(files), override_num_blocks=len(files)).materialize()
            jobs.context.execution_options.preserve_order = True
            # Only this deprecated form bounds the retries.
            warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")
            results = jobs.map_batches(
                _Worker,
                fn_constructor_args=(load, job, list(files), 0 if self.gpus_per_worker else -1),
                batch_size=1,
                compute=ray.data.ActorPoolStrategy(size=count, max_tasks_in_flight_per_actor=1),
                num_cpus=1,
                num_gpus=self.gpus_per_worker,
                max_task_retries=_RETRIES,
            )
            try:
                for batch in results.iter_batches(batch_size=1, prefetch_batches=0):
                    result = ray.cloudpickle.loads(batch["result"][0])
                    if isinstance(result, Exception):
                        raise result
                    yield result
            except ray.exceptions.RayActorError as error:
                raise OSError(
                    f"Ray workers kept dying, often a sign of too little memory: {error}"
                ) from error

    def _count_workers(self, resources: dict[str, float]) -> int:
        """Refuse what the cluster cannot hold: Ray would wait for it without end."""
        cores, gpus = resources.get("CPU", 0), resources.get("GPU", 0)
        room = int(min(cores, gpus / self.gpus_per_worker if self.gpus_per_worker else cores))
        if room < (self.workers or 1):
            raise ValueError(
                f"The Ray cluster has {cores:g} cores and {gpus:g} GPUs, which is room for {room} "
                "workers. Lower --workers or --gpus-per-worker, or add nodes."
            )
        return self.workers or room


class _Worker:
    def __init__(
        self,
        load: Callable[..., Any],
        job: Callable[[Any, Path], Any],
        files: list[Path],
        gpu_id: int,
    ) -> None:
        self.load, self.job, self.files, self.gpu_id = load, job, files, gpu_id
        self.model = None

    def __call__(self, batch: dict[str, Any]) -> dict[str, Any]:
        import numpy
        from ray import cloudpickle

        try:
            if self.model is None:
                self.model = self.load(gpu_id=self.gpu_id)
            result = self.job(self.model, self.files[batch["id"][0]])
        except (ValueError, OSError, ImportError) as error:
            result = error  # Bad input reaches the user as it would from one process.
        return {"result": numpy.array([cloudpickle.dumps(result)], dtype=object)}


@contextmanager
def connect() -> Iterator[ModuleType]:
    """The running connection, the cluster at RAY_ADDRESS, or a private one on this machine."""
    address = os.environ.get("RAY_ADDRESS")
    with patch.dict(os.environ, {} if address else _LOCAL_SETTINGS):
        ray = require("ray", "ray")
        require("ray.data", "ray")
        if ray.is_initialized():
            yield ray
            return
        # Ray's API server asks cloud metadata services where it runs, even with usage statistics
        # and the dashboard off. Ray has no setting to leave it out, and these jobs do not use it.
        with patch("ray._private.node.Node.start_api_server"):
            ray.init(address or "local", logging_level=logging.ERROR, log_to_driver=False)
        logging.getLogger("ray.data").setLevel(logging.ERROR)
        ray.data.DataContext.get_current().enable_progress_bars = False
        try:
            yield ray
        finally:
            ray.shutdown()
