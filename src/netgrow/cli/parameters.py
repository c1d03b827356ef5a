"""Declared parameters on the command line: as options, and as NAME=VALUE."""

import dataclasses
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from netgrow.core.parameters import Parameter, Parameterized


def option(name: str, declared: "Parameter") -> click.Option:
    """Return the option that sets a parameter."""
    flag, meaning = "--" + name.replace("_", "-"), declared.help.capitalize()
    if declared.kind is bool:
        return click.Option(
            [f"{flag}/--no-{flag[2:]}"], default=declared.default, help=f"{meaning}."
        )
    default = {"required": True} if declared.default is None else {"default": declared.default}
    return click.Option(
        [flag],
        type=declared.kind,
        help=f"{meaning}: {declared.valid_range}.",
        show_default=True,
        **default,
    )


def held_values(target: "Parameterized", assignments: Iterable[str]) -> dict[str, Any]:
    """Return the values that ``--set`` gives a rule or model, each of its declared kind."""
    from netgrow.core.parameters import Parameter

    conditions = dict.fromkeys(getattr(target, "CONDITIONS", ()), Parameter("", None))
    declared = target.parameters() | conditions if isinstance(target, type) else target.estimated()
    values = dict[str, Any]()
    for assignment in assignments:
        name, has_value, written = assignment.partition("=")
        name = name.strip().replace("-", "_")
        if not has_value or name not in declared:
            raise click.UsageError(
                f"--set takes NAME=VALUE, and the names of {target.name} are: "
                f"{', '.join(declared) or 'none'}; got {assignment!r}."
            )
        if name in values:
            raise click.UsageError(f"--set gives {name} twice; keep one.")
        parameter = declared[name]
        try:
            values[name] = click.types.convert_type(parameter.kind)(written.strip())
        except click.BadParameter:
            values[name] = written  # which `validate` refuses in the parameter's own words
        # A limit that another parameter sets waits until the data have given that one.
        values[name] = dataclasses.replace(parameter, above_minus=None).validate(name, values)
    return values
