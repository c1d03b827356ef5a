"""The commands that tell how the contents of a file grew."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

import netgrow as ng
from netgrow.cli import reading
from netgrow.cli.output import json_option, show
from netgrow.cli.parameters import held_values

if TYPE_CHECKING:
    from netgrow.core.result import Result

Verb = Callable[..., "Result"]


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
    "--rule", "rules", metavar="NAME", multiple=True, help="A rule to include. Default: all."
)
def compare(file: str, options: reading.Given, rules: tuple[str, ...]) -> "Result":
    """Rank growth rules by how well they predict FILE."""
    from netgrow.rules import as_rule

    chosen = [as_rule(rule) for rule in rules]
    return ng.compare(reading.read_network(file, options), chosen or None)


@reads_file(reading.COLUMN)
@click.option("--rule", metavar="NAME", help="A rule, fitted to who was chosen. Default: power.")
@click.option("--model", metavar="NAME", help="A model, fitted by its own likelihood.")
@click.option(
    "--given",
    metavar="TIME",
    help="Score a model's steps after this time, or this many tokens. Default: the first.",
)
@click.option(
    "--set", "held", metavar="NAME=VALUE", multiple=True, help="Hold a parameter. Repeatable."
)
def fit(
    file: str,
    options: reading.Given,
    rule: str | None,
    model: str | None,
    given: str | None,
    held: tuple[str, ...],
) -> "Result":
    """Estimate the parameters of one rule or model from FILE.

    FILE is a network, except that simon reads a text and multiplicative-growth a column of
    sizes. `netgrow models` lists the names.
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
    fixed = held_values(target, held)
    return ng.fit(reading.read_for(target, file, options), target, given=given, **fixed)
