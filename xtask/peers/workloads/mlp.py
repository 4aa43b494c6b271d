"""A multilayer perceptron for a fixed number of epochs, scaled in each fold."""

import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import cross_validate
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from task import THREADS, Array, Task


def usual(task: Task) -> Array:
    """MLPClassifier."""
    return every_epoch(task, np.float64)


def best(task: Task) -> Array:
    """MLPClassifier in float32."""
    return every_epoch(task, np.float32)


def every_epoch(task: Task, dtype: Any) -> Array:
    [hidden], [epochs] = task.values("hidden"), task.values("epochs")
    network = MLPClassifier((hidden,), max_iter=epochs, random_state=0)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        folds = cross_validate(
            make_pipeline(StandardScaler(), network),
            task.x.astype(dtype, copy=False),
            task.y,
            cv=task.splits(),
            n_jobs=THREADS,
            return_estimator=True,
            error_score="raise",
        )
    ran = [pipeline[-1].n_iter_ for pipeline in folds["estimator"]]
    if min(ran) < epochs:
        raise RuntimeError(f"the folds ran {ran} epochs, not {epochs}; ask for fewer")
    return np.array([folds["test_score"].mean()])
