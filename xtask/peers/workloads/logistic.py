"""Logistic regression for every penalty, scaled in each fold."""

import numpy as np
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from task import THREADS, Array, Task, grid_search


def usual(task: Task) -> Array:
    """GridSearchCV."""
    settings = {**task.settings, "candidates": [{"c": c} for c in inverses(task)]}
    pipeline = make_pipeline(StandardScaler(), LogisticRegression())
    in_terms_of_c = Task(task.folder, task.arrays, settings)
    return grid_search(in_terms_of_c, pipeline, logisticregression__C="c")


def best_processes(task: Task) -> Array:
    """LogisticRegressionCV, with its refit, folds in processes."""
    return along_the_path(task, THREADS)


def best_threads(task: Task) -> Array:
    """LogisticRegressionCV, with its refit, threads in BLAS."""
    return along_the_path(task, 1)


def inverses(task: Task) -> list[float]:
    return [1 / alpha for alpha in task.values("alpha")]


def along_the_path(task: Task, jobs: int) -> Array:
    """It cannot scale inside each fold, so it is spared that work."""
    cs = np.array(inverses(task))
    strongest_first = np.argsort(cs)
    search = LogisticRegressionCV(
        Cs=cs[strongest_first],
        l1_ratios=(0,),
        cv=task.splits(),
        scoring="accuracy",
        n_jobs=jobs,
        use_legacy_attributes=False,
    )
    search.fit(StandardScaler().fit_transform(task.x), task.y)
    return np.asarray(search.scores_.mean(axis=(0, 1))[np.argsort(strongest_first)])
