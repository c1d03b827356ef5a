"""Printing a result, for a person or a program."""

import json
from typing import Any

import click

from netgrow.cli.progress import clear_progress

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def show(summary: str, fields: dict[str, Any], *, as_json: bool) -> None:
    """Print the summary or the fields on standard output."""
    clear_progress()
    click.echo(json.dumps(fields, indent=2, allow_nan=False) if as_json else summary)
