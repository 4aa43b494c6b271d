"""A decision tree at every depth."""

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from task import Array, Task, grid_search, in_threads


def usual(task: Task) -> Array:
    """GridSearchCV."""
    return grid_search(task, DecisionTreeClassifier(random_state=0), max_depth="depth")


def best(task: Task) -> Array:
    """scikit-learn, one deep tree per fold."""
    x, y, depths = task.x.astype(np.float32), task.y, np.array(task.values("depth"))

    def score(split: tuple[Array, Array]) -> Array:
        train, test = split
        tree = DecisionTreeClassifier(max_depth=depths.max(), random_state=0)
        paths = tree.fit(x[train], y[train]).decision_path(x[test])
        labels = tree.classes_[tree.tree_.value[:, 0].argmax(axis=1)]
        roots, leaves = paths.indptr[:-1, None], paths.indptr[1:, None] - 1
        nodes = paths.indices[np.minimum(roots + depths, leaves)]
        return np.asarray((labels[nodes] == y[test, None]).mean(axis=0))

    return np.asarray(np.mean(in_threads(score, task.splits()), axis=0))
