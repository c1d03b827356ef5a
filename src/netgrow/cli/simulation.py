"""The command that runs a model and writes what it grew."""

import math
import sys
from pathlib import Path
from typing import Any

import click

import netgrow as ng
from netgrow.cli import parameters, resuming
from netgrow.cli.growers import Grown, grower
from netgrow.cli.output import show
from netgrow.cli.progress import clear_progress
from netgrow.core import text
from netgrow.core.result import strict


class _ModelCommands(click.Group):
    """One subcommand for each model of the catalogue, loaded only when asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from netgrow.models import MODELS

        return list(MODELS)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Take defaults from a stored start, and with no model named, its model and seed too."""
        run = resuming.stored_run(args)
        model = run.settings.get("model")
        defaults = dict(run.settings.get("params", {}))
        if args and args[0].startswith("-") and not set(args) & set(ctx.help_option_names):
            if model not in self.list_commands(ctx):
                ctx.fail(
                    "Name a model first: --start names no uncompressed Parquet file that one grew."
                )
            args, defaults = [model, *args], defaults | {"seed": run.seed}
        ctx.default_map = {str(model): defaults}
        return super().parse_args(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        from netgrow.models import MODELS

        if cmd_name not in MODELS:
            ctx.fail(f"There is no model {cmd_name!r}; choose from {', '.join(MODELS)}.")
        return _model_command(MODELS[cmd_name])


@click.group(cls=_ModelCommands, subcommand_metavar="MODEL [OPTIONS]")
def simulate() -> None:
    """Grow a network, a text or a population from a model.

    With --start and no MODEL, continue a Parquet file by the model, parameters and seed it holds.
    """


def _model_command(model: Any) -> click.Command:
    options, grow = grower(model)
    declared = [parameters.option(*item) for item in model.parameters().items()]

    @click.command(model.name, params=[*declared, *options], help=model.headline())
    @click.option("--seed", type=int, help="Without one, a seed is drawn and reported.")
    @click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="A .csv, .tsv, .txt, .parquet or .graphml file. Default: standard output.",
    )
    @click.option("--json", "as_json", is_flag=True, help="Print a summary as JSON, not the rows.")
    def command(seed: int | None, output: Path | None, as_json: bool, **values: Any) -> None:
        from netgrow.files.output import writing

        chosen = model(**{name: values.pop(name) for name in model.parameters()})
        outputs = [path for path in (output, values.get("node_output")) if path]
        inputs = [
            path for path in map(values.get, ("start", "node_times", "node_attributes")) if path
        ]
        writing.check_destinations(outputs, inputs)
        grown = grow(chosen, seed, **values)
        summary, fields = _report(grown, chosen.exponent, output)
        writing.write_files(({output: grown.content} if output else {}) | grown.other_files)
        if output or as_json:
            show(summary, fields, as_json=as_json)
        else:
            writing.write_rows(grown.content, sys.stdout.buffer)
            clear_progress()
            click.echo(summary, err=True)

    return command


def _report(grown: Grown, exponent: float, output: Path | None) -> tuple[str, dict[str, Any]]:
    from netgrow.files.output import writing

    source, start = grown.provenance, grown.start
    sentences = [
        *(start.description if start else ()),
        f"{source.description[-1]} {grown.size}{f', written to {output}' if output else ''}.",
        *grown.notes,
    ]
    attributes = grown.fields.get("attributes")
    if attributes and not (grown.other_files or writing.keeps_attributes(output)):
        sentences.append(
            f"The vertices' attributes ({', '.join(attributes)}) were not written; "
            "write Parquet, or pass --node-output FILE, to keep them."
        )
    if math.isfinite(exponent):
        sentences.append(f"The limit law's tail has exponent {text.number(exponent)}.")
    fields = {
        "version": ng.__version__,
        **source.settings,
        "seed": source.seed,
        **grown.fields,
        "exponent": exponent,
        "start": start and start.settings,
        "output": output and str(output),
    }
    return "\n".join(map(text.printable, sentences)), strict(fields)
