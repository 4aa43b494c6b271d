"""One random forest per fold."""

from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from task import THREADS, Array, Task, grid_search


def usual(task: Task) -> Array:
    """scikit-learn."""
    forest = RandomForestClassifier(random_state=0)
    return grid_search(task, forest, n_estimators="trees")


def best_intelex(task: Task) -> Array:
    """intelex."""
    return accelerated(task, np.float64)


def best_intelex_float32(task: Task) -> Array:
    """intelex in float32."""
    return accelerated(task, np.float32)


def accelerated(task: Task, dtype: Any) -> Array:
    from sklearnex.ensemble import RandomForestClassifier as Accelerated

    x, y = task.x.astype(dtype), task.y

    def score(trees: int, train: Array, test: Array) -> float:
        forest = Accelerated(n_estimators=trees, n_jobs=THREADS, random_state=0)
        return float(
            (forest.fit(x[train], y[train]).predict(x[test]) == y[test]).mean()
        )

    splits = task.splits()
    scores = [[score(trees, *s) for s in splits] for trees in task.values("trees")]
    return np.asarray(np.mean(scores, axis=1))
