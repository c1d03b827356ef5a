"""Reading and writing. The baseline is Polars parsing a file and indexing its labels."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import polars as pl

import netgrow as ng
from timing import Case, Command, Peer, netgrow

ENDS = pl.col("source", "target")


def edges(n_edges: int) -> pl.DataFrame:
    """Return edges in time order, among a tenth as many vertices of very unequal degrees."""
    rng = np.random.default_rng()
    sources, targets = (rng.pareto(1.0, (2, n_edges)) * n_edges / 500).astype(int) % (n_edges // 5)
    times = np.sort(rng.integers(1_400_000_000, 1_700_000_000, n_edges))
    return pl.DataFrame({"source": sources, "target": targets, "time": times})


def polars_indexing(path: Path) -> pl.DataFrame:
    """Use the quickest way that Polars has for the kind of label."""
    frame = pl.read_csv(path, try_parse_dates=True)
    if frame["source"].dtype == pl.String:
        return frame.with_columns(ENDS.cast(pl.Categorical(pl.Categories.random())))
    ends = pl.concat([frame["source"], frame["target"]])
    codes = ends.replace_strict(labels := ends.unique(), pl.int_range(len(labels), eager=True))
    return frame.with_columns(source=codes[: len(frame)], target=codes[len(frame) :])


FORMS = {
    "integer labels": lambda frame: frame,
    "string labels": lambda frame: frame.with_columns(("user_" + ENDS.cast(pl.String)).name.keep()),
    "19-digit labels": lambda frame: frame.with_columns(ENDS * 7919 + 10**18),
    "shuffled rows": lambda frame: frame.sample(fraction=1, shuffle=True),
    "ISO times": lambda frame: frame.with_columns(pl.from_epoch("time")),
}


def cases(folder: Path) -> Iterator[Case]:
    path = folder / "read.csv"
    for n_edges in 10**5, 10**7:
        frame = edges(n_edges)
        for name, form in FORMS.items():
            form(frame).write_csv(path)
            peer, size = Peer("Polars", partial(polars_indexing, path)), f"{n_edges:,} edges"
            has_target = n_edges == 10**7 and name in ("integer labels", "string labels")
            work = partial(ng.read, path)
            yield Case(f"read CSV, {size}, {name}", work, peer, 0.5 if has_target else None)
            if has_target:
                program = Command(("-c", f"import netgrow; netgrow.read({str(path)!r})"))
                yield Case(f"read CSV, {size}, {name}, whole process", program, peer)
        yield Case(f"`netgrow info`, {size}, {name}", netgrow("info", path), peer)

        history, stored = ng.read(frame), folder / "read.parquet"
        peer = Peer("Polars", partial(frame.write_parquet, folder / "plain.parquet"))
        ng.write(history, stored)
        yield Case(f"write Parquet, {size}", partial(ng.write, history, stored), peer)
        peer = Peer("Polars, with no indexing", partial(pl.read_parquet, stored))
        yield Case(f"read Parquet, {size}", partial(ng.read, stored), peer)

    ng.write(ng.read(edges(10**5)), path := folder / "read.graphml")
    peer = Peer("networkx", partial(nx.read_graphml, path))
    yield Case("read GraphML, 100,000 edges", partial(ng.read, path), peer)
