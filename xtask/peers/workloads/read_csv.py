"""Loading a CSV file: its shape, and the sum of its last column in millionths."""

import numpy as np
import pandas as pd

from task import Array, Task


def summary(frame: pd.DataFrame) -> Array:
    millionths = np.round(frame.iloc[:, -1].to_numpy() * 1e6)
    return np.array([*frame.shape, millionths.sum()])


def usual(task: Task) -> Array:
    """pandas read_csv."""
    return summary(pd.read_csv(task.folder / "data.csv"))


def best(task: Task) -> Array:
    """pandas read_csv with the pyarrow engine."""
    return summary(pd.read_csv(task.folder / "data.csv", engine="pyarrow"))
