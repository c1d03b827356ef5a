"""The options that say how to read a file, and the reader that each model needs."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

import netgrow as ng

if TYPE_CHECKING:
    from netgrow.core.sample import Sample

DIRECTION = click.Option(
    ["--directed/--undirected"],
    default=None,
    help="Whether edges have a direction. Undirected, unless the file or the model says.",
)
NETWORK = [
    click.Option(
        ["--source"], metavar="COLUMN", help="Where edges start: a name, or a position from 1."
    ),
    click.Option(["--target"], metavar="COLUMN", help="Where edges end."),
    click.Option(["--time"], metavar="COLUMN", help="The edges' times."),
    click.Option(
        ["--no-time"], is_flag=True, default=None, help="Use no column as the edges' times."
    ),
    click.Option(
        ["--node-times"], metavar="FILE", help="A table of the vertices' times and attributes."
    ),
    click.Option(["--node-time-column"], metavar="COLUMN", help="The times in that table."),
]
COLUMN = click.Option(["--column"], metavar="COLUMN", help="The sizes, for multiplicative-growth.")


Given = dict[str, Any]


def take(values: dict[str, Any], options: Iterable[click.Option]) -> Given:
    """Take some options out of a command's values, and return those that the user gave."""
    taken = {str(option.name): values.pop(str(option.name)) for option in options}
    return {name: value for name, value in taken.items() if value is not None}


def refuse(given: Given, situation: str) -> None:
    """Stop at any option, since it would have no effect."""
    for name, value in given.items():
        flag = "undirected" if value is False else name.replace("_", "-")
        raise click.UsageError(f"--{flag} does not apply {situation}; leave it out.")


def read_network(file: str, given: Given) -> "ng.History":
    """Read a network."""
    options = dict(given)
    if options.pop("no_time", False):
        if "time" in options:
            raise click.UsageError("Give --time or --no-time, not both.")
        options["time"] = False
    return ng.read(file, **options)


def read_for(target: Any, file: str, given: Given) -> "ng.History | ng.Tokens | Sample":
    """Read what a rule or a class of model is fitted to: a text, sizes or a network."""
    from netgrow.files import reading, values, words

    if target is ng.Simon:
        refuse(given, f"to a text, which {target.name} reads")
        return words.read_words(file)
    if target is ng.MultiplicativeGrowth:
        others = {name: value for name, value in given.items() if name != COLUMN.name}
        refuse(others, f"to a list of sizes, which {target.name} reads")
        return values.read_values(file, **given)
    refuse({name: value for name, value in given.items() if name == COLUMN.name}, "to a network")
    if getattr(target, "DIRECTED", False):
        reason = f"They are taken as directed, because {target.name} is a directed model."
        given = given | {"default_direction": reading.Direction(True, reason)}
    return read_network(file, given)
