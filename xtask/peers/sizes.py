"""Writes the inputs of `cargo xtask sizes` into a folder, and times the Python readers on them.

Prints lines of a name, the rows, the seconds and `peer`, separated by tabs.
"""

import os
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.io import arff
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

SIZES = [150, 10_000, 1_000_000]
MIDDLING = 10_000

read_csv = partial(pd.read_csv, engine="pyarrow")
READERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "read csv": ("binary-{}.csv", read_csv),
    "read csv of labels": ("categorical-{}.csv", read_csv),
    "read wide csv": ("wide-{}.csv", read_csv),
    "read gzip": ("binary-{}.csv.gz", read_csv),
    "read parquet": ("binary-{}.parquet", pd.read_parquet),
    "read parquet of labels": ("categorical-{}.parquet", pd.read_parquet),
    "read arff": ("binary-{}.arff", arff.loadarff),
    "read libsvm": ("binary-{}.libsvm", load_svmlight_file),
    "read xlsx": ("binary-{}.xlsx", partial(pd.read_excel, engine="calamine")),
}


def tables(rows: int) -> dict[str, pd.DataFrame]:
    """Ten normal features, of which four bear on the target, in several guises."""
    random = np.random.default_rng(rows)
    x = random.normal(size=(rows, 10)).round(4)
    value = x[:, 0] - x[:, 1] + x[:, 2] * x[:, 3] + random.normal(size=rows)
    side = (value > 0).astype(int)
    features = pd.DataFrame(x).add_prefix("x")
    groups = random.integers(0, rows // 5, rows)
    levels = {
        f"c{count}": np.char.add(
            "v", (np.abs(column) * count / 3).astype(int).astype(str)
        )
        for count, column in zip([100, 30, 20, 10, 5, 3], x.T, strict=False)
    }

    def chances(noise: float) -> Any:
        return (1 / (1 + np.exp(-value - noise * random.normal(size=rows)))).round(6)

    made = {
        "binary": features.assign(y=side),
        "regression": features.assign(y=value.round(4)),
        "multiclass": features.assign(y=pd.qcut(value, 10, labels=False)),
        "categorical": features[["x6", "x7"]].assign(**levels, y=side),
        "roles": features.assign(
            g=groups,
            w=random.uniform(0.1, 3, rows).round(3),
            t=np.arange(rows) // 3,
            y=side,
        ),
        "scores": pd.DataFrame(
            {"truth": side, "value": value.round(4), "g": groups}
        ).assign(
            p=chances(1),
            q=chances(2),
            guess=(value + random.normal(size=rows)).round(4),
            site=random.integers(0, 20, rows),
        ),
    }
    if rows <= MIDDLING:
        noise = pd.DataFrame(random.normal(size=(rows, 990)).round(4)).add_prefix("z")
        made["wide"] = pd.concat([noise, made["binary"]], axis=1)
    return made


def write(rows: int) -> None:
    made = tables(rows)
    for name, table in made.items():
        table.to_csv(f"{name}-{rows}.csv", index=False)
    binary, stem = made["binary"], f"binary-{rows}"
    binary.to_csv(
        f"{stem}.csv.gz",
        index=False,
        compression={"method": "gzip", "compresslevel": 6},
    )
    binary.to_parquet(f"{stem}.parquet")
    made["categorical"].to_parquet(f"categorical-{rows}.parquet")
    features = np.array(binary.drop(columns="y"), order="C")
    dump_svmlight_file(features, binary["y"], f"{stem}.libsvm", zero_based=False)
    attributes = "".join(f"@attribute {name} numeric\n" for name in binary)
    body = binary.to_csv(index=False, header=False)
    Path(f"{stem}.arff").write_text(f"@relation sizes\n{attributes}@data\n{body}")
    if rows <= MIDDLING:
        binary.to_excel(f"{stem}.xlsx", index=False)


def main(folder: str, wanted: str = "") -> None:
    os.chdir(folder)
    for rows in SIZES:
        done = Path(f"written-{rows}")
        if not done.exists():
            write(rows)
            done.touch()
        for name, (pattern, read) in READERS.items():
            file = pattern.format(rows)
            if wanted in name and Path(file).exists():
                runs = timeit.repeat(
                    partial(read, file), number=1, repeat=3 if rows > MIDDLING else 10
                )
                print(f"{name}\t{rows}\t{min(runs)}\tpeer")


if __name__ == "__main__":
    main(*sys.argv[1:])
