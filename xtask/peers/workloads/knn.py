"""Nearest neighbours for every k, scaled in each fold."""

from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from task import THREADS, Array, Task, grid_search


def usual(task: Task) -> Array:
    """GridSearchCV."""
    pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier())
    return grid_search(task, pipeline, kneighborsclassifier__n_neighbors="k")


def best_scikit_learn(task: Task) -> Array:
    """scikit-learn, one query per fold."""
    return one_query_per_fold(task, NearestNeighbors, np.float64)


def best_intelex(task: Task) -> Array:
    """intelex, one query per fold."""
    from sklearnex.neighbors import NearestNeighbors as Accelerated

    return one_query_per_fold(task, Accelerated, np.float64)


def best_intelex_float32(task: Task) -> Array:
    """intelex in float32, one query per fold."""
    from sklearnex.neighbors import NearestNeighbors as Accelerated

    return one_query_per_fold(task, Accelerated, np.float32)


def one_query_per_fold(task: Task, finder: Any, dtype: Any) -> Array:
    x, y, ks = task.x.astype(dtype), task.y.astype(np.int8), np.array(task.values("k"))
    scores = []
    for train, test in task.splits():
        known = x[train]
        mean, deviation = known.mean(axis=0), known.std(axis=0)
        index = finder(n_neighbors=int(ks.max()), algorithm="brute", n_jobs=THREADS)
        index.fit((known - mean) / deviation)
        nearest = index.kneighbors((x[test] - mean) / deviation, return_distance=False)
        votes = y[train][nearest].cumsum(axis=1, dtype=np.int16)[:, ks - 1]
        scores.append(((2 * votes > ks) == y[test, None]).mean(axis=0))
    return np.asarray(np.mean(scores, axis=0))
