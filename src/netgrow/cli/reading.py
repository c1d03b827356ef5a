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
    click.Option(["--node-attributes"], metavar="FILE", help="A table of attributes alone."),
    click.Option(
        ["--day-first/--month-first"], default=None, help="How to read a date like 01/02/2021."
    ),
]
ENCODING = click.Option(
    ["--encoding"], metavar="NAME", help="That of a text in neither Unicode nor Windows-1252."
)
COLUMN = click.Option(["--column"], metavar="COLUMN", help="The sizes, for multiplicative-growth.")
_OPPOSITES = {"directed": "undirected", "day_first": "month-first"}

Given = dict[str, Any]


def take(values: dict[str, Any], options: Iterable[click.Option]) -> Given:
    """Take some options out of a command's values, and return those that the user gave."""
    taken = {str(option.name): values.pop(str(option.name)) for option in options}
    return {name: value for name, value in taken.items() if value is not None}


def refuse(given: Given, situation: str) -> None:
    """Stop at any option, since it would have no effect."""
    for name, value in given.items():
        flag = _OPPOSITES[name] if value is False else name.replace("_", "-")
        raise click.UsageError(f"--{flag} does not apply {situation}; leave it out.")


def read_network(file: str, given: Given, model: Any = None) -> "ng.History":
    """Read a network, for a model if one is given."""
    from netgrow.files import reading

    options = dict(given)
    if options.pop("no_time", False):
        if "time" in options:
            raise click.UsageError("Give --time or --no-time, not both.")
        options["time"] = False
    return reading.read_for(model, file, **options)


def read_for(target: Any, file: str, given: Given) -> "ng.History | ng.Tokens | Sample":
    """Read what a rule or a class of model is fitted to: a text, sizes or a network."""
    from netgrow.files import values, words

    def refuse_all_but(*options: click.Option, situation: str) -> None:
        names = [option.name for option in options]
        refuse({name: value for name, value in given.items() if name not in names}, situation)

    if target is ng.Simon:
        refuse_all_but(ENCODING, situation=f"to a text, which {target.name} reads")
        return words.read_words(file, **given)
    if target is ng.MultiplicativeGrowth:
        refuse_all_but(ENCODING, COLUMN, situation=f"to a list of sizes, which {target.name} reads")
        return values.read_values(file, **given)
    refuse_all_but(ENCODING, DIRECTION, *NETWORK, situation="to a network")
    return read_network(file, given, target)
