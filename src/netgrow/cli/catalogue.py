"""The command that lists the models and rules."""

import textwrap
from typing import TYPE_CHECKING, Any

import click

from netgrow.cli.output import json_option, show
from netgrow.core import text

if TYPE_CHECKING:
    from netgrow.core.parameters import Parameterized

_WIDTH = 100


@click.command()
@json_option
def models(as_json: bool) -> None:
    """List the models and rules, with their parameters."""
    from netgrow.models import MODELS
    from netgrow.rules import RULES

    summary = "\n\n".join(
        text.section(title, *map(_describe, catalogue.values()))
        for title, catalogue in (
            ("Models, for `simulate` and `fit --model`", MODELS),
            ("Rules, for `fit --rule`, `compare` and `changes`; join them with * and +", RULES),
        )
    )
    fields = {
        "models": list(map(_entry, MODELS.values())),
        "rules": list(map(_entry, RULES.values())),
    }
    show(summary, fields, as_json=as_json)


def _describe(entry: type["Parameterized"]) -> str:
    lines = [_hanging(f"  {entry.name}: ", entry.headline())]
    width = max([10, *map(len, entry.parameters())])
    for name, p in entry.parameters().items():
        default = "" if p.default is None else f"; default {str(p.default).lower()}"
        lines.append(_hanging(f"    {name:{width}}  ", f"{p.help}: {p.valid_range}{default}"))
    return "\n".join(lines)


def _hanging(lead: str, body: str) -> str:
    return textwrap.fill(body, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead))


def _entry(entry: type["Parameterized"]) -> dict[str, Any]:
    parameters = {
        name: {"help": p.help, "range": p.valid_range, "default": p.default}
        for name, p in entry.parameters().items()
    }
    return {"name": entry.name, "description": entry.headline(), "params": parameters}
