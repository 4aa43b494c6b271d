"""The area under the ROC curve."""

import numpy as np
import rapidstats.metrics
from sklearn.metrics import roc_auc_score

from task import THREADS, Array, Task, in_threads


def usual(task: Task) -> Array:
    """roc_auc_score."""
    return np.array([roc_auc_score(task.arrays["truth"], task.arrays["scores"])])


def best_numpy(task: Task) -> Array:
    """NumPy in threads, sorting each class."""
    truth, scores = task.arrays["truth"], task.arrays["scores"]

    def sorted_class(members: Array) -> Array:
        values = np.compress(members, scores)
        values.sort()
        return values

    positives, negatives = in_threads(sorted_class, [truth, ~truth])

    def wins(part: Array) -> float:
        # A short stretch of the negatives stays in the cache.
        start = np.searchsorted(negatives, part[0])
        near = negatives[start : np.searchsorted(negatives, part[-1], "right") + 1]
        if len(near) == 0:
            return float(start * len(part))
        below = np.searchsorted(near, part)
        tied = near.take(below, mode="clip") == part
        ties = np.searchsorted(near, part[tied], "right") - below[tied]
        return float(start * len(part) + below.sum() + ties.sum() / 2)

    parts = np.array_split(positives, max(THREADS, len(positives) // 20_000))
    return np.array([sum(in_threads(wins, parts)) / len(positives) / len(negatives)])


def best_rapidstats(task: Task) -> Array:
    """rapidstats."""
    truth, scores = task.arrays["truth"], task.arrays["scores"]
    return np.array([rapidstats.metrics.roc_auc(truth, scores)])
