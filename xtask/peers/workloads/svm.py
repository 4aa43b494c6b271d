"""An RBF support vector machine for every C and gamma, scaled in each fold."""

import numpy as np
from sklearn import config_context
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from task import Array, Task, grid_search, in_threads


def usual(task: Task) -> Array:
    """GridSearchCV."""
    pipeline = make_pipeline(StandardScaler(), SVC())
    return grid_search(task, pipeline, svc__C="c", svc__gamma="gamma")


def best_precomputed(task: Task) -> Array:
    """SVC on precomputed kernels."""
    return np.asarray(np.mean([fold_scores(task, *s) for s in task.splits()], axis=0))


def fold_scores(task: Task, train: Array, test: Array) -> Array:
    cs, gammas = np.array(task.values("c")), np.array(task.values("gamma"))
    x = StandardScaler().fit(task.x[train]).transform(task.x)
    known = euclidean_distances(x[train], squared=True)
    new = euclidean_distances(x[test], x[train], squared=True)
    distinct = np.unique(gammas)
    pairs = in_threads(lambda g: (np.exp(-g * known), np.exp(-g * new)), distinct)
    kernels = dict(zip(distinct, pairs, strict=True))

    def score(candidate: int) -> float:
        fitting, testing = kernels[gammas[candidate]]
        with config_context(assume_finite=True):
            model = SVC(C=cs[candidate], kernel="precomputed")
            model.fit(fitting, task.y[train])
            return float((model.predict(testing) == task.y[test]).mean())

    # The slowest fits go first, so that the threads finish together.
    order = np.argsort(-cs, kind="stable")
    scores = np.empty(len(cs))
    scores[order] = in_threads(score, order)
    return scores
