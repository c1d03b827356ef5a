"""The commands that tell how the contents of a file grew."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import netgrow as ng
from netgrow.cli import reading
from netgrow.cli.output import json_option, show
from netgrow.cli.parameters import held_values

if TYPE_CHECKING:
    from netgrow.core.result import Result

Verb = Callable[..., "Result"]

rule_option = click.option(
    "--rule",
    metavar="NAME",
    help="A rule, or a product or mixture such as 'kernel*fitness + walk'. Default: power.",
)


def reads_file(*more: click.Option) -> Callable[[Verb], click.Command]:
    """Make a command of a verb that takes a file and its reading options: a network's and more."""
    offered = [reading.DIRECTION, *reading.NETWORK, reading.ENCODING, *more]

    def decorate(verb: Verb) -> click.Command:
        @functools.wraps(verb)
        def command(file: str, as_json: bool, **values: Any) -> None:
            options = reading.take(values, offered)
            result = verb(file, options, **values)
            show(result.summary(), result.to_dict(), as_json=as_json)

        return click.command(params=[click.Argument(["file"]), *offered])(json_option(command))

    return decorate


@reads_file()
def info(file: str, options: reading.Given) -> "Result":
    """Say how FILE is read, and what it holds."""
    return ng.info(reading.read_network(file, options))


@reads_file()
def analyze(file: str, options: reading.Given) -> "Result":
    """Tell how the network in FILE grew."""
    return ng.analyze(reading.read_network(file, options))


@reads_file()
@click.option(
    "--rule",
    "rules",
    metavar="NAME",
    multiple=True,
    help="A rule to include. Default: all, and their best mixture.",
)
def compare(file: str, options: reading.Given, rules: tuple[str, ...]) -> "Result":
    """Rank growth rules by how well they predict FILE."""
    from netgrow.rules import as_rule

    chosen = [as_rule(rule) for rule in rules]
    return ng.compare(reading.read_network(file, options), chosen or None)


@reads_file()
@rule_option
@click.option("--periods", type=int, default=8, show_default=True, help="How many to estimate.")
@click.option(
    "--level", type=float, default=0.05, show_default=True, help="The chance of a false change."
)
def changes(
    file: str, options: reading.Given, rule: str | None, periods: int, level: float
) -> "Result":
    """Estimate a rule by period in FILE, and find when it changed."""
    from netgrow.rules import as_rule

    chosen = as_rule(rule or "power")
    return ng.changes(reading.read_network(file, options), chosen, n_periods=periods, level=level)


@reads_file(reading.COLUMN)
@rule_option
@click.option("--model", metavar="NAME", help="A model, fitted by its own likelihood.")
@click.option(
    "--given",
    metavar="TIME",
    help="Score a model's steps after this time, or this many tokens. Default: the first.",
)
@click.option(
    "--set", "held", metavar="NAME=VALUE", multiple=True, help="Hold a parameter. Repeatable."
)
@click.option(
    "--table",
    "tables",
    type=(str, click.Path(path_type=Path)),
    metavar="NAME FILE",
    multiple=True,
    help="Write the kernel's weights or the vertices' fitness, as in `--table fitness f.csv`.",
)
def fit(
    file: str,
    options: reading.Given,
    rule: str | None,
    model: str | None,
    given: str | None,
    held: tuple[str, ...],
    tables: tuple[tuple[str, Path], ...],
) -> "Result":
    """Estimate the parameters of one rule or model from FILE.

    FILE is a network, except that simon reads a text and multiplicative-growth a column of
    sizes. `netgrow models` lists the names.
    """
    from netgrow.core.parameters import look_up
    from netgrow.files.output import sheets, writing
    from netgrow.models import MODELS
    from netgrow.rules import RULES, as_rule
    from netgrow.rules.base.events import Events

    if rule and model:
        raise click.UsageError("Give --rule or --model, not both.")
    if rule in MODELS.keys() - RULES.keys() or model in RULES.keys() - MODELS.keys():
        kind = "model" if rule else "rule"
        raise click.UsageError(f"{rule or model} is a {kind}; pass it to --{kind}.")
    target = look_up(model, MODELS, (ng.Model,)) if model else as_rule(rule or "power")
    inputs = [
        file,
        *(options[name] for name in ("node_times", "node_attributes") if name in options),
    ]
    writing.check_destinations([path for _, path in tables], inputs)
    data: Any = reading.read_for(target, file, options)
    if not model:  # a kernel's parameters follow from the data
        data = Events.of(data)
        data.require_choices()
        target = target.adapted(data)
    found = ng.fit(data, target, given=given, **held_values(target, held))
    writing.write_files({path: sheets.of_frame(found.table(name)) for name, path in tables})
    return found
