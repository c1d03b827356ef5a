"""The commands that read a network."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

import netgrow as ng
from netgrow.cli.output import json_option, show

if TYPE_CHECKING:
    from netgrow.core.result import Result

_READING = [
    click.argument("file"),
    click.option(
        "--directed/--undirected",
        default=None,
        help="Whether edges have a direction. Undirected, unless the file declares it.",
    ),
    click.option(
        "--source", metavar="COLUMN", help="Where edges start: a name, or a position from 1."
    ),
    click.option("--target", metavar="COLUMN", help="Where edges end."),
    click.option("--time", metavar="COLUMN", help="The edges' times."),
    click.option("--no-time", is_flag=True, help="Use no column as the edges' times."),
    click.option("--node-times", metavar="FILE", help="A table of the vertices' arrival times."),
    click.option("--node-time-column", metavar="COLUMN", help="The times in that table."),
    json_option,
]


def reads_network(verb: Callable[..., "Result"]) -> click.Command:
    """Make a command of a verb, whose first argument reads the network when called."""

    @functools.wraps(verb)
    def command(file: str, no_time: bool, as_json: bool, **options: Any) -> None:
        names = "directed", "source", "target", "time", "node_times", "node_time_column"
        reading = {name: options.pop(name) for name in names}
        if no_time:
            if reading["time"] is not None:
                raise click.UsageError("Give --time or --no-time, not both.")
            reading["time"] = False
        result = verb(functools.partial(ng.read, file, **reading), **options)
        show(result.summary(), result.to_dict(), as_json=as_json)

    return click.command()(functools.reduce(lambda f, add: add(f), reversed(_READING), command))


@reads_network
def analyze(read: Callable[[], "ng.History"]) -> "Result":
    """Tell how the network in FILE grew."""
    return ng.analyze(read())


@reads_network
@click.option(
    "--rule", "rules", metavar="NAME", multiple=True, help="A rule to include. Default: all."
)
def compare(read: Callable[[], "ng.History"], rules: tuple[str, ...]) -> "Result":
    """Rank growth rules by how well they predict FILE."""
    from netgrow.rules import as_rule

    chosen = [as_rule(rule) for rule in rules]
    return ng.compare(read(), chosen or None)


@reads_network
@click.option("--rule", metavar="NAME", help="A rule, fitted to who was chosen. Default: power.")
@click.option("--model", metavar="NAME", help="A model, fitted by its own likelihood.")
def fit(read: Callable[[], "ng.History"], rule: str | None, model: str | None) -> "Result":
    """Estimate the parameters of one rule or model from FILE.

    `netgrow models` lists the names.
    """
    from netgrow.core.parameters import look_up
    from netgrow.models import MODELS
    from netgrow.rules import RULES, as_rule

    if rule and model:
        raise click.UsageError("Give --rule or --model, not both.")
    if rule in MODELS or model in RULES:
        kind = "model" if rule else "rule"
        raise click.UsageError(f"{rule or model} is a {kind}; pass it to --{kind}.")
    target = look_up(model, MODELS, (ng.Model,)) if model else as_rule(rule or "power")
    return ng.fit(read(), target)
