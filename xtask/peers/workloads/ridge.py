"""Ridge regression for every penalty, scaled in each fold."""

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import ThreadpoolController

from task import Array, Task, grid_search, in_threads

LIBRARIES = ThreadpoolController()


def usual(task: Task) -> Array:
    """GridSearchCV."""
    pipeline = make_pipeline(StandardScaler(), Ridge())
    return grid_search(task, pipeline, ridge__alpha="alpha")


def best_numpy(task: Task) -> Array:
    """NumPy, per-fold moments, one thread for each fold."""
    x, y, fold = task.x, task.y, task.arrays["fold"]
    alphas = np.array(task.values("alpha"), float)

    def moments(k: int) -> tuple[Array, Array, Array, Array, Array]:
        rows = np.flatnonzero(fold == k)
        own, truth = x[rows], y[rows]
        return own, truth, np.ones(len(rows)) @ own, own.T @ own, truth @ own

    def score(k: int) -> Array:
        _, truths, sums, grams, crosses = zip(*parts[:k], *parts[k + 1 :], strict=True)
        count = sum(map(len, truths))
        mean, level = sum(sums) / count, sum(map(np.sum, truths)) / count
        gram = sum(grams) - count * np.outer(mean, mean)
        deviation = np.sqrt(np.diag(gram) / count)
        values, vectors = np.linalg.eigh(gram / np.outer(deviation, deviation))
        rotated = vectors.T @ ((sum(crosses) - count * level * mean) / deviation)
        slopes = (rotated / (values + alphas[:, None])) @ vectors.T / deviation
        errors = slopes @ parts[k][0].T
        errors += (level - slopes @ mean)[:, None]
        errors -= parts[k][1]
        return np.asarray(np.sqrt(np.vecdot(errors, errors) / errors.shape[1]))

    with LIBRARIES.limit(limits=1):
        parts = in_threads(moments, range(int(fold.max()) + 1))
        return np.asarray(np.mean(in_threads(score, range(len(parts))), axis=0))
