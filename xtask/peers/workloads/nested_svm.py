"""Nested cross-validation of an RBF SVM grid. A row's inner fold is its place modulo 5."""

import numpy as np
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from task import THREADS, Array, Task

INNER_FOLDS = 5


class InTurn:
    """Deals the rows into folds, as the Rust side does."""

    def split(self, x: Array, *_: object, **__: object) -> list[tuple[Array, Array]]:
        return list(PredefinedSplit(np.arange(len(x)) % INNER_FOLDS).split())

    def get_n_splits(self, *_: object, **__: object) -> int:
        return INNER_FOLDS


def nested(task: Task, outer_jobs: int, inner_jobs: int) -> Array:
    settings = zip(task.values("c"), task.values("gamma"), strict=True)
    grid = [{"svc__C": [c], "svc__gamma": [gamma]} for c, gamma in settings]
    pipeline = make_pipeline(StandardScaler(), SVC())
    search = GridSearchCV(pipeline, grid, cv=InTurn(), n_jobs=inner_jobs)
    scores = cross_val_score(
        search, task.x, task.y, cv=task.splits(), n_jobs=outer_jobs
    )
    return np.array([scores.mean()])


def usual(task: Task) -> Array:
    """cross_val_score(GridSearchCV), outer folds in parallel."""
    return nested(task, THREADS, 1)


def best_inner(task: Task) -> Array:
    """cross_val_score(GridSearchCV), inner fits in parallel."""
    return nested(task, 1, THREADS)


best_outer = usual
