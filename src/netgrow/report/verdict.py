"""What a comparison means, in plain words."""

import math

from netgrow.core import text
from netgrow.inference.comparison import TIE, Comparison, RankedFit

_FEWEST_HELD_OUT = 20
_FEW_TIMES = 100
_FEW_UNDATED = 0.05


def verdict(comparison: Comparison) -> list[str]:
    """Return the findings, then what they cannot show, a paragraph each."""
    data, best = comparison.data, comparison.ranking[0]
    if comparison.n_held_out < _FEWEST_HELD_OUT:
        return [
            f"There is too little to go on: {text.counted(data.n_scored, 'edge')} chose an "
            f"earlier vertex, which leaves {comparison.n_held_out} to test a rule on, and a "
            f"verdict needs {_FEWEST_HELD_OUT}. The ranking could be chance."
        ]
    if any(entry.held_out_gain > TIE * entry.held_out_stderr for entry in comparison.ranking):
        paragraphs = _findings(best, [e for e in comparison.ranking[1:] if e.tied_for_first])
    else:
        paragraphs = _no_findings(comparison)
    if data.n_times < _FEW_TIMES and data.n_scored > 10 * data.n_times:
        paragraphs += [
            f"Times are coarse: the scored edges fall on {data.n_times} distinct times, and a "
            "choice is judged by the degrees before its time. That can bias the estimates by "
            "more than their intervals show."
        ]
    if (n_undated := data.provenance.n_undated) > _FEW_UNDATED * data.n_rows:
        paragraphs += [
            f"{n_undated / data.n_rows:.0%} of the rows have no time and were left out, so the "
            "degrees count only part of the network. The findings are about that part."
        ]
    return [
        *paragraphs,
        "This ranks the rules tried; it does not show that any of them fits. Degree can stand "
        "in for other causes, such as a vertex's quality, recent activity or shared neighbours, "
        "and the intervals assume that the rule is right.",
    ]


def _findings(best: RankedFit, tied: list[RankedFit]) -> list[str]:
    factor = math.exp(min(best.held_out_gain, 700))
    advantage = f"{factor:,.2f} times as much probability as"
    if factor < 1.1:
        advantage = f"{100 * (factor - 1):.2g}% more probability than"
    return [
        f"The {best.name} rule ranks first. On edges that it had not seen, it typically gave the "
        f"actual choice {advantage} uniform choice did. {best.explain()}",
        *(
            f"The {entry.name} rule predicts as well, within error. {entry.explain()}"
            for entry in tied
        ),
    ]


def _no_findings(comparison: Comparison) -> list[str]:
    paragraphs = ["No rule tried predicts the later edges clearly better than uniform choice."]
    fitted = max(comparison.ranking, key=lambda entry: entry.log_likelihood)
    if fitted.params and fitted.explain():
        paragraphs += [
            f"Over the whole history the {fitted.name} rule comes closest. {fitted.explain()}"
        ]
    return paragraphs
