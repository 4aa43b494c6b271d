"""Times the peers of one workload for `cargo xtask bench --peers`, and prints JSON.

main.py memory FOLDER PREFIX     each function whose name starts with PREFIX
main.py file FOLDER FUNCTION     pandas reading FOLDER/data.csv, then FUNCTION
main.py libraries                versions and BLAS kernels
"""

import importlib
import importlib.metadata
import json
import os
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd
import pyarrow
import pyarrow.csv
import threadpoolctl

from task import THREADS, Array, Task

Peer = Callable[[Task], Array]

DTYPES = {".f64": "float64", ".i64": "int64", ".u32": "uint32", ".bool": "bool"}
SECONDS_OF_REPEATS = float(os.environ["PEER_SECONDS"])
# Beside a run this long, what a warm-up would save is noise.
SECONDS_WITHOUT_WARM_UP = 10.0


def load(folder: Path) -> Task:
    arrays = {
        path.stem: np.fromfile(path, DTYPES[path.suffix])
        for path in folder.iterdir()
        if path.suffix in DTYPES
    }
    settings = json.loads((folder / "workload.json").read_text())["settings"]
    return Task(folder, arrays, settings)


def peers_of(workload: str) -> dict[str, Peer]:
    return vars(importlib.import_module("workloads." + workload.replace("-", "_")))


def start_workers(workload: str) -> None:
    """Starts joblib's processes and has each do its imports, which are not timed."""

    def warm() -> None:
        importlib.import_module("workloads." + workload.replace("-", "_"))
        time.sleep(0.5)  # Leaves the other calls to the other workers.

    joblib.Parallel(THREADS)(joblib.delayed(warm)() for _ in range(2 * THREADS))


def measure(run: Callable[[], Array]) -> tuple[float, Array]:
    """The mean time of repeated runs after a warm-up, and the scores."""
    started = time.perf_counter()
    scores = run()
    spent = time.perf_counter() - started
    if spent >= SECONDS_WITHOUT_WARM_UP:
        return spent, scores
    started, spent, runs = time.perf_counter(), 0.0, 0
    while spent < SECONDS_OF_REPEATS:
        run()
        spent, runs = time.perf_counter() - started, runs + 1
    return spent / runs, scores


def result(task: Task, name: str, peer: Peer, description: str) -> dict[str, Any]:
    seconds, scores = measure(lambda: peer(task))
    print(f"{task.folder.name}: {description}: {seconds:.3f} s", file=sys.stderr)
    return {
        "function": name,
        "description": description,
        "seconds": seconds,
        "scores": np.asarray(scores, float).ravel().tolist(),
    }


def describe(peer: Peer) -> str:
    return (peer.__doc__ or peer.__name__).splitlines()[0].rstrip(".")


def in_memory(task: Task, prefix: str) -> list[dict[str, Any]]:
    results = []
    for name, peer in peers_of(task.folder.name).items():
        if not name.startswith(prefix):
            continue
        try:
            results.append(result(task, name, peer, describe(peer)))
        except ModuleNotFoundError as error:
            if error.name != "sklearnex":
                raise
            print(f"{name} is left out: intelex needs Linux on x86", file=sys.stderr)
    return results


def from_file(task: Task, name: str) -> list[dict[str, Any]]:
    path = task.folder / "data.csv"
    columns = {f"x{place + 1}": column for place, column in enumerate(task.x.T)}
    table = pyarrow.table({**columns, "y": task.y, "fold": task.arrays["fold"]})
    with path.open("wb") as file:
        pyarrow.csv.write_csv(table, file)
        # Writing back must overlap neither side's timing.
        file.flush()
        os.fsync(file.fileno())
    peer = peers_of(task.folder.name)[name]

    def read_and_run(task: Task) -> Array:
        frame = pd.read_csv(path, engine="pyarrow")
        arrays = {role: frame.pop(role).to_numpy() for role in ("y", "fold")}
        arrays["x"] = np.ascontiguousarray(frame.to_numpy())
        return peer(replace(task, arrays=arrays))

    return [result(task, name, read_and_run, f"pandas, then {describe(peer)}")]


def libraries() -> dict[str, Any]:
    pools = threadpoolctl.threadpool_info()
    return {
        "python": sys.version.split()[0],
        "packages": {d.name: d.version for d in importlib.metadata.distributions()},
        "blas": sorted({p["architecture"] for p in pools if "architecture" in p}),
    }


def main() -> None:
    answer: Any
    match sys.argv[1:]:
        case ["libraries"]:
            answer = libraries()
        case ["memory" | "file" as mode, folder, name]:
            task = load(Path(folder))
            if THREADS > 1:
                start_workers(task.folder.name)
            answer = (in_memory if mode == "memory" else from_file)(task, name)
        case _:
            sys.exit(__doc__)
    print(json.dumps(answer, allow_nan=False))


if __name__ == "__main__":
    main()
