"""What `simulate` asks for and makes, for each kind of model."""

import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import netgrow as ng
from netgrow.cli import reading
from netgrow.core.text import counted

if TYPE_CHECKING:
    from netgrow.core.provenance import Provenance
    from netgrow.files.output.writing import Content

_START_OPTIONS = [*reading.NETWORK, reading.ENCODING]


@dataclasses.dataclass(frozen=True)
class Grown:
    """A simulation's rows, and what to say about it."""

    provenance: "Provenance"
    size: str
    fields: dict[str, Any]
    content: "Content"
    start: "Provenance | None" = None
    other_files: dict[Path, "Content"] = dataclasses.field(default_factory=dict)
    notes: tuple[str, ...] = ()


class Grower(NamedTuple):
    """Options, and a function from a model, a seed and their values to a simulation."""

    options: list[click.Option]
    grow: Callable[..., Grown]


def grower(model: type) -> Grower:
    """Return the grower for a class of model."""
    steps = _count("--steps", help="Or the steps after the start.")
    if model is ng.MultiplicativeGrowth:
        horizon = click.Option(
            ["--horizon"], type=float, required=True, help="The time to stop at."
        )
        return Grower([horizon], _population)
    if model is ng.Simon:
        tokens = _count("--tokens", "--nodes", help="The total number of tokens.")
        return Grower([tokens, steps, _start("A text to continue.")], _text)
    nodes = _count("--nodes", help="The total number of vertices.")
    node_output = click.Option(
        ["--node-output"],
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Also write each vertex's label, time and attributes.",
    )
    start = _start("A network to continue. The options below say how to read it.")
    return Grower([nodes, steps, start, *_START_OPTIONS, node_output], _network)


def _count(*flags: str, help: str) -> click.Option:
    return click.Option(flags, type=float, metavar="N", help=help)  # a float allows 1e6


def _start(help: str) -> click.Option:
    return click.Option(["--start"], metavar="FILE", help=help)


def _require_one(flag: str, total: int | None, steps: int | None) -> None:
    if (total is None) == (steps is None):
        raise click.UsageError(f"Give either {flag} or --steps.")


def _network(
    model: "ng.NetworkModel",
    seed: int | None,
    *,
    nodes: int | None,
    steps: int | None,
    start: str | None,
    node_output: Path | None,
    **values: Any,
) -> Grown:
    from netgrow.files.output import sheets

    _require_one("--nodes", nodes, steps)
    options, first, notes = reading.take(values, _START_OPTIONS), None, []
    if start is None:
        reading.refuse(options, "without --start")
    else:
        first = reading.read_network(start, options, model)
        source = first.provenance
        if source.n_undated or source.n_undated_nodes:
            notes.append(
                f"Left out of the start, for want of a time: {counted(source.n_undated, 'edge')} "
                f"and {_vertices(source.n_undated_nodes)}."
            )
    history = model.grow(nodes, steps=steps, start=first, rng=seed)
    if node_output:
        notes.append(f"The vertices were written to {node_output}.")
    fields = {
        "nodes": history.n_nodes,
        "edges": history.n_edges,
        "directed": history.directed,
        "attributes": list(history.attributes),
        "node_output": node_output and str(node_output),
    }
    return Grown(
        history.provenance,
        f"{_vertices(history.n_nodes)}, {counted(history.n_edges, 'edge')}",
        fields,
        history,
        first.provenance if first else None,
        {node_output: sheets.of_nodes(history)} if node_output else {},
        tuple(notes),
    )


def _vertices(n: int) -> str:
    return counted(n, "vertex", "vertices")


def _text(
    model: "ng.Simon", seed: int | None, *, tokens: int | None, steps: int | None, start: str | None
) -> Grown:
    from netgrow.files import words
    from netgrow.files.output import sheets

    _require_one("--tokens", tokens, steps)
    first = None if start is None else words.read_words(start)
    text = model.grow(tokens, steps=steps, start=first, rng=seed)
    return Grown(
        text.provenance,
        f"{counted(len(text), 'token')} of {counted(text.n_words, 'word')}",
        {"tokens": len(text), "words": text.n_words},
        sheets.of_words(text),
        first.provenance if first else None,
    )


def _population(model: "ng.MultiplicativeGrowth", seed: int | None, *, horizon: float) -> Grown:
    from netgrow.files.output import sheets

    population = model.grow(horizon, rng=seed)
    n_born, n_alive = len(population.births), int(population.is_alive().sum())
    return Grown(
        population.provenance,
        f"{counted(n_born, 'object')} born by time {horizon:g}, {n_alive:,} alive",
        {"horizon": horizon, "born": n_born, "alive": n_alive},
        sheets.of_population(population),
    )
