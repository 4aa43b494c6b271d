"""The counts of a confusion matrix."""

import numpy as np
from sklearn.metrics import confusion_matrix

from task import Array, Task, in_threads

CHUNK = 1 << 16


def usual(task: Task) -> Array:
    """confusion_matrix."""
    return np.asarray(confusion_matrix(task.arrays["truth"], task.arrays["predicted"]))


def best_whole(task: Task) -> Array:
    """NumPy bincount."""
    truth, predicted = task.arrays["truth"], task.arrays["predicted"]
    classes = max(truth.max(), predicted.max()) + 1
    return np.bincount(truth * classes + predicted, minlength=classes**2)


def best_chunks(task: Task) -> Array:
    """NumPy bincount in threads, on chunks that fit the cache."""

    def count(start: int) -> Array:
        truth = task.arrays["truth"][start : start + CHUNK]
        predicted = task.arrays["predicted"][start : start + CHUNK]
        classes = max(truth.max(), predicted.max()) + 1
        counts = np.bincount(truth * classes + predicted, minlength=classes**2)
        return counts.reshape(classes, classes)

    parts = in_threads(count, range(0, len(task.arrays["truth"]), CHUNK))
    total = np.zeros_like(max(parts, key=len))
    for part in parts:
        total[: len(part), : len(part)] += part
    return total
