"""The commands that grow a network, and the catalogue of what they can grow."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import netgrow as ng
from netgrow.cli.output import json_option, show
from netgrow.cli.progress import clear_progress
from netgrow.core import text

if TYPE_CHECKING:
    from netgrow.core.parameters import Parameter, Parameterized


class _ModelCommands(click.Group):
    """One subcommand for each model of the catalogue, loaded only when asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from netgrow.models import MODELS

        return list(MODELS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        from netgrow.models import MODELS

        if cmd_name not in MODELS:
            ctx.fail(f"There is no model {cmd_name!r}; choose from {', '.join(MODELS)}.")
        return _model_command(MODELS[cmd_name])


@click.group(cls=_ModelCommands, subcommand_metavar="MODEL [OPTIONS]")
def simulate() -> None:
    """Grow a network from a model."""


def _model_command(model: Any) -> click.Command:
    @click.command(model.name, help=model.headline(), short_help=model.headline())
    @click.option("--nodes", type=float, metavar="N", help="The total number of vertices.")
    @click.option("--steps", type=float, metavar="N", help="Or the steps after the start.")
    @click.option("--seed", type=int, help="Without one, a seed is drawn and reported.")
    @click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path),
        help="A .csv, .tsv or .txt file, with or without .gz. Default: standard output.",
    )
    @click.option("--json", "as_json", is_flag=True, help="Print a summary as JSON, not the edges.")
    def command(
        nodes: int | None,
        steps: int | None,
        seed: int | None,
        output: Path | None,
        as_json: bool,
        **values: Any,
    ) -> None:
        from netgrow.files import writing

        chosen = model(**values)
        if (nodes is None) == (steps is None):
            raise click.UsageError("Give either --nodes or --steps.")
        if output:
            writing.check_destination(output)
        history = chosen.grow(nodes, steps=steps, rng=seed)
        source = history.provenance
        summary = f"{source.description[0]} {history.n_nodes:,} vertices, {history.n_edges:,} edges"
        if output:
            writing.write(history, output)
            summary += f", written to {text.printable(str(output))}"
        elif not as_json:
            writing.write_rows(history, sys.stdout.buffer)
            clear_progress()
            click.echo(f"{summary}.", err=True)
            return
        sizes = {"nodes": history.n_nodes, "edges": history.n_edges, "directed": history.directed}
        fields = {"version": ng.__version__, **source.settings, "seed": source.seed, **sizes}
        show(f"{summary}.", fields | {"output": output and str(output)}, as_json=as_json)

    command.params[:0] = [_option(*item) for item in model.parameters().items()]
    return command


def _option(name: str, declared: "Parameter") -> click.Option:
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
            ("Rules, for `fit --rule`, `compare` and `analyze`", RULES),
        )
    )
    fields = {
        "models": list(map(_entry, MODELS.values())),
        "rules": list(map(_entry, RULES.values())),
    }
    show(summary, fields, as_json=as_json)


def _describe(entry: type["Parameterized"]) -> str:
    rows = [
        (
            f"  {name}",
            p.help,
            p.valid_range + ("" if p.default is None else f"; default {str(p.default).lower()}"),
        )
        for name, p in entry.parameters().items()
    ]
    title = f"  {entry.name}: {entry.headline()}"
    return f"{title}\n{text.table(rows, '<<<')}" if rows else title


def _entry(entry: type["Parameterized"]) -> dict[str, Any]:
    parameters = {
        name: {"help": p.help, "range": p.valid_range, "default": p.default}
        for name, p in entry.parameters().items()
    }
    return {"name": entry.name, "description": entry.headline(), "params": parameters}


@click.command()
@click.option("--seed", type=int, default=1, show_default=True, help="The simulation's seed.")
@json_option
def demo(seed: int, as_json: bool) -> None:
    """Grow a network by a known rule, then recover the rule."""
    model = ng.NonlinearAttachment(m=3, beta=0.6)
    analysis = ng.analyze(model.grow(100_000, rng=seed))
    ranking = analysis.comparison.ranking
    beta = next(entry for entry in ranking if entry.name == model.rule.name).params["beta"]
    is_inside = beta.interval[0] <= model.beta <= beta.interval[1]
    outcome = (
        f"The network was grown by the {model.rule.name} rule with beta = {model.beta}. From its "
        f"edges and times alone, the analysis ranked {ranking[0].name} first and estimated "
        f"beta = {beta}. The truth is {'inside' if is_inside else 'outside'} the interval."
    )
    closing = text.section(
        "Demo", text.paragraphs([outcome]), text.paragraphs(["Now try: netgrow analyze FILE"])
    )
    fields = analysis.to_dict() | {"planted": model.values(), "seed": seed}
    show(f"{analysis.summary()}\n\n{closing}", fields, as_json=as_json)
