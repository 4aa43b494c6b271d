"""What a peer is given, and the plumbing that the peers share."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GridSearchCV

Array = NDArray[Any]
Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = int(os.environ["PEER_THREADS"])
POOL = ThreadPoolExecutor(THREADS)
SCORING = {"accuracy": "accuracy", "rmse": "neg_root_mean_squared_error"}


@dataclass(frozen=True)
class Task:
    """The arrays and settings that the Rust side exported."""

    folder: Path
    arrays: dict[str, Array]
    settings: dict[str, Any]

    @property
    def x(self) -> Array:
        return self.arrays["x"].reshape(len(self.y), -1)

    @property
    def y(self) -> Array:
        return self.arrays["y"]

    def splits(self) -> list[tuple[Array, Array]]:
        """The training and test rows of each fold."""
        fold = self.arrays["fold"]
        return [
            (np.flatnonzero(fold != k), np.flatnonzero(fold == k))
            for k in range(int(fold.max()) + 1)
        ]

    def values(self, name: str) -> list[Any]:
        """One setting of every candidate, in the order in which scores are due."""
        return [candidate[name] for candidate in self.settings["candidates"]]


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Maps on warm threads. It pays where `work` releases the GIL."""
    return list(POOL.map(work, items))


def grid_search(task: Task, estimator: Any, **names: str) -> Array:
    """GridSearchCV without its refit. `names` maps its parameters to our settings."""
    grid = [
        {theirs: [candidate[ours]] for theirs, ours in names.items()}
        for candidate in task.settings["candidates"]
    ]
    scoring = SCORING[task.settings["metric"]]
    search = GridSearchCV(
        estimator,
        grid,
        scoring=scoring,
        cv=task.splits(),
        n_jobs=THREADS,
        refit=False,
        error_score="raise",
    )
    scores = np.array(search.fit(task.x, task.y).cv_results_["mean_test_score"])
    return -scores if scoring.startswith("neg_") else scores
