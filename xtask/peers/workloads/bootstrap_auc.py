"""The AUC, then the ends of its 95% percentile bootstrap interval."""

from collections.abc import Callable

import joblib
import numpy as np
from sklearn.metrics import roc_auc_score

from task import THREADS, Array, Task, in_threads


def usual(task: Task) -> Array:
    """a loop over roc_auc_score, with joblib."""
    truth, scores = task.arrays["truth"], task.arrays["scores"]

    def replicate(random: np.random.Generator) -> float:
        rows = random.integers(len(truth), size=len(truth))
        return float(roc_auc_score(truth[rows], scores[rows]))

    aucs = in_processes(share_of(task, replicate))
    return summary(roc_auc_score(truth, scores), aucs)


def best_threads(task: Task) -> Array:
    """NumPy in threads, one sort and weighted scans."""
    return weighted_scans(task, lambda share: in_threads(share, range(THREADS)))


def best_processes(task: Task) -> Array:
    """NumPy with joblib, one sort and weighted scans."""
    return weighted_scans(task, in_processes)


Share = Callable[[int], list[float]]


def weighted_scans(task: Task, spread: Callable[[Share], list[list[float]]]) -> Array:
    truth, scores = task.arrays["truth"], task.arrays["scores"]
    positives, negatives = np.sort(scores[truth]), np.sort(scores[~truth])
    below = np.searchsorted(negatives, positives)
    up_to = np.searchsorted(negatives, positives, "right")
    has_ties, rows = bool((below != up_to).any()), len(truth)

    def auc(counts: Array) -> float:
        """Takes a count of 0, then each negative's, then each positive's."""
        so_far = counts[: len(negatives) + 1].cumsum()
        drawn = counts[len(negatives) + 1 :]
        wins = drawn @ so_far.take(below)
        if has_ties:
            wins = (wins + drawn @ so_far.take(up_to)) / 2
        return float(wins / (so_far[-1] * (rows - so_far[-1])))

    def replicate(random: np.random.Generator) -> float:
        return auc(np.bincount(random.integers(1, rows + 1, rows), minlength=rows + 1))

    once_each = np.minimum(np.arange(rows + 1), 1)
    return summary(auc(once_each), spread(share_of(task, replicate)))


def share_of(task: Task, replicate: Callable[[np.random.Generator], float]) -> Share:
    """The replicates that fall to one worker."""
    replicates = task.settings["replicates"]

    def share(worker: int) -> list[float]:
        random = np.random.default_rng(worker)
        return [replicate(random) for _ in range(worker, replicates, THREADS)]

    return share


def in_processes(share: Share) -> list[list[float]]:
    return list(joblib.Parallel(THREADS)(map(joblib.delayed(share), range(THREADS))))


def summary(auc: float, shares: list[list[float]]) -> Array:
    return np.array([auc, *np.quantile(np.concatenate(shares), [0.025, 0.975])])
