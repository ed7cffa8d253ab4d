"""Reporting rates over several papers, beside those that Austin found by hand."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import NormalDist

from reporter.audit.checklist import ITEMS
from reporter.audit.findings import Audit

# (papers that reported the item, papers read). Austin counted papers that said how the pairs were formed,
# which is nearest to item 2a. Keys in references.bib: austin2007cardiovascular, austin2008reportcard,
# austin2008appraisal.
SURVEYS = {
    "Cardiovascular surgery, 2004–2006": {"2a": (29, 60), "3": (0, 60), "4": (8, 60)},
    "Cardiology, 2004–2006": {"2a": (24, 44), "3": (0, 44), "4": (11, 44)},
    "Medicine, 1996–2003": {"1a": (45, 47), "2a": (32, 47), "3": (2, 47), "4": (13, 47)},
}
NOTE = (
    "Each rate is among the readable papers to which the item applies, with its Wilson 95% interval. "
    "The three surveys are Austin's, of matching papers read by hand (J Thorac Cardiovasc Surg "
    "2007;134:1128; Circ Cardiovasc Qual Outcomes 2008;1:62; Stat Med 2008;27:2037). His criteria "
    "were not the same as these, and his count of papers that described their matching is shown at item 2a."
)


@dataclass(frozen=True)
class Rate:
    reported: int
    papers: int

    @property
    def share(self) -> float:
        return self.reported / self.papers

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's score interval, written out because scipy.stats takes a second to import."""
        z, n, p = NormalDist().inv_cdf(0.975), self.papers, self.share
        centre, half = p + z * z / (2 * n), z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        scale = 1 + z * z / n
        return max(0.0, min(p, (centre - half) / scale)), min(1.0, max(p, (centre + half) / scale))

    def __str__(self) -> str:
        return f"{self.reported}/{self.papers} ({self.share:.0%})"


def rates(audits: Sequence[Audit]) -> dict[str, Rate]:
    """By item, for the items that apply to any paper."""
    found = {}
    for key in ITEMS:
        statuses = [audit.item(key).status for audit in audits]
        if papers := len(statuses) - statuses.count("not_applicable"):
            found[key] = Rate(statuses.count("reported"), papers)
    return found


def _matching(audits: Sequence[Audit]) -> dict[str, Rate]:
    return rates([audit for audit in audits if audit.design == "matching"])


def rate_rows(audits: Sequence[Audit]) -> list[list[str]]:
    """The table of rates, header first."""

    def cell(rate: Rate | None) -> str:
        return "{}; {:.0%} to {:.0%}".format(rate, *rate.interval) if rate else ""

    matching = _matching(audits)
    rows = [["Item", "All designs; 95% CI", "Matching papers; 95% CI", *SURVEYS]]
    for key, rate in rates(audits).items():
        surveys = [str(Rate(*survey[key])) if key in survey else "" for survey in SURVEYS.values()]
        rows.append([f"{key} {ITEMS[key]}", cell(rate), cell(matching.get(key)), *surveys])
    return rows


def draw_rates(audits: Sequence[Audit], stem: Path) -> None:
    """Write `stem`.svg and .png. The surveys were of matching papers, so those are drawn if there are any."""
    from reporter.style.figures import figure_style, group_style, new_figure, save_figure

    matching = _matching(audits)
    ours = matching or rates(audits)
    series = {"This audit, matching papers" if matching else "This audit": ours} | {
        f"Austin: {name}": {key: Rate(*counts) for key, counts in survey.items()}
        for name, survey in SURVEYS.items()
    }
    keys = [key for key in ITEMS if any(key in found for found in series.values())]
    with figure_style():
        figure = new_figure(7, 1.3 + 0.48 * len(keys))
        axes = figure.subplots()
        for index, (name, found) in enumerate(series.items()):
            heights = []
            for key in found:
                sharing = [other for other in series if key in series[other]]
                heights.append(keys.index(key) + 0.18 * (sharing.index(name) - (len(sharing) - 1) / 2))
            style = group_style(index)
            lows, highs = ([100 * rate.interval[end] for rate in found.values()] for end in (0, 1))
            axes.hlines(heights, lows, highs, color=style.color, linewidth=0.8 if index else 1.8)
            shares = [100 * rate.share for rate in found.values()]
            axes.plot(shares, heights, label=name, markersize=4 if index else 6, **style.points)
        axes.set_yticks(range(len(keys)), [f"{key}  {ITEMS[key]}" for key in keys])
        axes.set(
            xlim=(-2, 102), ylim=(len(keys) - 0.5, -0.5), xlabel="Papers that report the item, % (95% CI)"
        )
        axes.grid(axis="x")
        figure.legend(loc="outside lower center", ncols=2)
        save_figure(figure, stem, formats=("svg", "png"))
