"""Gradient boosting."""

from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import cross_val_score
from xgboost import XGBClassifier

from task import Array, Task, in_threads


def usual(task: Task) -> Array:
    """HistGradientBoostingClassifier in cross_val_score."""

    def score(candidate: dict[str, Any]) -> float:
        model = HistGradientBoostingClassifier(
            max_iter=candidate["rounds"],
            max_depth=candidate["depth"],
            learning_rate=candidate["rate"],
            max_leaf_nodes=None,
            l2_regularization=1.0,
            early_stopping=False,
        )
        return float(cross_val_score(model, task.x, task.y, cv=task.splits()).mean())

    return np.array([score(candidate) for candidate in task.settings["candidates"]])


def best(task: Task) -> Array:
    """XGBoost's hist, one fold to a thread."""
    x, y = task.x.astype(np.float32), task.y

    def score(split: tuple[Array, Array]) -> list[float]:
        train, test = split
        models = (
            XGBClassifier(
                n_estimators=candidate["rounds"],
                max_depth=candidate["depth"],
                learning_rate=candidate["rate"],
                n_jobs=1,
            )
            for candidate in task.settings["candidates"]
        )
        return [m.fit(x[train], y[train]).score(x[test], y[test]) for m in models]

    return np.asarray(np.mean(in_threads(score, task.splits()), axis=0))
