"""What a comparison means, in plain words."""

import math

from netgrow.core import text
from netgrow.inference.comparison import Comparison
from netgrow.inference.stability import stated

_FEWEST_HELD_OUT = 20
_FEW_UNDATED = 0.05
_LEVEL = 0.05


def verdict(comparison: Comparison, change_pvalue: float) -> list[str]:
    """Return the findings, then what they cannot show, a paragraph each."""
    data, best = comparison.data, comparison.ranking[0]
    if comparison.n_held_out < _FEWEST_HELD_OUT:
        return [
            f"There is too little to go on: {text.counted(data.n_scored, 'edge')} chose an "
            f"earlier vertex, which leaves {comparison.n_held_out} to test a rule on, and a "
            f"verdict needs {_FEWEST_HELD_OUT}. The ranking could be chance."
        ]
    if best.params:
        paragraphs = [*_findings(comparison), _preference(comparison)]
    else:
        paragraphs = _no_findings(comparison)
    if change_pvalue <= _LEVEL:
        paragraphs += [
            f"The estimates are averages: they changed over time ({stated(change_pvalue)}). "
            f"`netgrow changes FILE --rule '{best.name}'` shows when."
        ]
    if data.is_coarse:
        corrected = [
            f"{k} = {e.format(best.corrected[k])}"
            for k, e in best.params.items()
            if k in best.corrected
        ]
        paragraphs += [
            f"Times are coarse: the scored edges fall on {data.n_times} distinct times, and a "
            "choice is judged by the network before its time. What happened within one time is "
            "lost, so decay with age and recency are measured only between times."
            + (f" Less the bias that this causes, {', '.join(corrected)}." if corrected else "")
        ]
    if (n_undated := data.provenance.n_undated) > _FEW_UNDATED * data.n_rows:
        paragraphs += [
            f"{n_undated / data.n_rows:.0%} of the rows have no time and were left out, so the "
            "degrees count only part of the network. The findings are about that part."
        ]
    return [
        *paragraphs,
        "This ranks the rules tried; it does not show that any of them fits. One mechanism can "
        "stand in for another that was not tried, and the intervals assume that the rule is right.",
    ]


def _findings(comparison: Comparison) -> list[str]:
    best, *others = comparison.ranking
    advantage = f"{_times(best.held_out_gain)} as much probability as"
    if best.held_out_gain < math.log(1.1):
        advantage = f"{100 * math.expm1(best.held_out_gain):.2g}% more probability than"
    lead = (
        f"The {best.name} rule ranks first. On edges that it had not seen, it typically gave the "
        f"actual choice {advantage} uniform choice did."
    )
    if not (power := comparison["power"]).tied_for_first and best.n_parameters > 1:
        lead += f" Degree alone gave it {_times(power.held_out_gain)} as much."
    meanings = (best.explain() or best.caveats[0]).split("\n")  # or why it did not converge
    tied = [entry for entry in others if entry.tied_for_first]
    rivals = [entry for entry in tied if entry.n_parameters == best.n_parameters]
    elaborate = [entry.name for entry in tied if entry.n_parameters > best.n_parameters]
    return [
        *([f"{lead} {meanings[0]}"] if len(meanings) == 1 else [lead, *meanings]),
        *(
            f"The {entry.name} rule predicts as well, within error. {entry.explain()}".replace(
                "\n", " "
            )
            for entry in rivals
        ),
        *(
            [f"More elaborate rules predict no better: {', '.join(elaborate)}."]
            if elaborate
            else []
        ),
    ]


def _times(gain: float) -> str:
    factor = math.exp(min(gain, 700))
    return f"{factor:,.{2 if factor < 10 else 0}f} times"


def _preference(comparison: Comparison) -> str:
    """Say whether degree still counts once fitness and age are allowed for."""
    joint, plain = comparison["aging*fitness"], comparison["power"].params["beta"]
    beta = joint.params["beta"]
    if not (joint.converged and comparison["power"].converged) or (
        beta.allows(0) and beta.allows(1)
    ):
        return "The data cannot tell degree apart from fitness and age."
    was_preferential = plain.interval[0] > 0
    finding = f"attachment is {'still ' * was_preferential}preferential"
    if beta.interval[1] < 0:
        finding = "well-linked vertices are avoided"
    elif beta.allows(0):
        finding = (
            f"the data {'no longer' if was_preferential else 'do not'} show that degree matters"
        )
    degree = "in-degree" if comparison.data.directed else "degree"
    doubt = (
        " That is under aging*fitness, which predicts less well than the first rule, so the "
        "exponent may partly stand for what it leaves out."
    )
    return (
        f"Once fitness and age are allowed for, {finding}: the exponent of {degree} is {beta}, "
        f"against {plain.format(plain.estimate)} without them."
    ) + ("" if joint.tied_for_first else doubt)


def _no_findings(comparison: Comparison) -> list[str]:
    paragraphs = ["No rule tried predicts the later edges clearly better than uniform choice."]
    if meaning := comparison["power"].explain():
        paragraphs += [f"Over the whole history, under the power rule: {meaning}"]
    return paragraphs
