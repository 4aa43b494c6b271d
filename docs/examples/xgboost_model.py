"""XGBoost as an mlval `command` model. Settings go to XGBoost under their own names."""

import json
import sys
from pathlib import Path

import numpy as np
import xgboost

folder = Path(sys.argv[1])
job = json.loads((folder / "job.json").read_text())
x, unseen = (
    np.loadtxt(folder / name, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
    for name in ("train_x.csv", "test_x.csv")
)
rows = np.genfromtxt(folder / "train_y.csv", delimiter=",", names=True)
weights = rows["weight"] if "weight" in (rows.dtype.names or ()) else None
# One thread, since mlval runs a fit on each core.
settings = {"n_jobs": 1, "random_state": job["seed"], **job["settings"]}

if job["task"] == "regression":
    regressor = xgboost.XGBRegressor(**settings)
    answer = regressor.fit(x, rows["target"], sample_weight=weights).predict(unseen)
    header = "prediction"
else:
    # A fold may lack a class, and XGBoost wants its classes numbered without gaps.
    classes, labels = np.unique(rows["target"].astype(int), return_inverse=True)
    classifier = xgboost.XGBClassifier(**settings)
    answer = classifier.fit(x, labels, sample_weight=weights).predict_proba(unseen)
    header = ",".join(f"p{code}" for code in classes)

np.savetxt(
    folder / "predictions.csv", answer, delimiter=",", header=header, comments=""
)
