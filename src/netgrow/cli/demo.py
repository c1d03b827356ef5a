"""The command that shows the whole job on a network of known origin."""

import click

import netgrow as ng
from netgrow.cli.output import json_option, show
from netgrow.core import text


@click.command()
@click.option("--seed", type=int, default=1, show_default=True, help="The simulation's seed.")
@json_option
def demo(seed: int, as_json: bool) -> None:
    """Grow a network by a known rule, then recover the rule."""
    model = ng.NonlinearAttachment(m=3, beta=0.6)
    analysis = ng.analyze(model.grow(20_000, rng=seed))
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
