"""What the figures show, read from matplotlib's own objects."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from studies import SIMULATED, effect, on_simulated, section, simulated

from reporter.manuscript.compose import compose
from reporter.manuscript.exhibits import Figure
from reporter.manuscript.forest import ForestPanel, ForestRow, forest_figures
from reporter.style.figures import figure_style
from reporter.style.journal import load_style
from reporter.style.lettering import widest, wrapped

DIED = SIMULATED["outcomes"]["died"]
LONG = "who had the intervention within 48 hours of admission to the hospital"


def _many():
    frame, rng = simulated(), np.random.default_rng(0)
    outcomes = {"cost": SIMULATED["outcomes"]["cost"]}
    labels = [
        "Overall survival",
        "Recurrence-free survival",
        "Readmission",
        "Time to discharge",
        "Reoperation",
    ]
    for index, label in enumerate(labels):
        frame[f"s{index}"] = frame.died * (rng.random(len(frame)) < 0.95 - 0.2 * index)
        outcomes[f"s{index}"] = DIED | {"label": label, "times": [1, 5]}
    outcomes["s1"] |= {"role": "primary"}
    outcomes["cost"] = outcomes["cost"] | {"role": "secondary"}
    for index in range(6):
        frame[f"b{index}"] = np.where(
            frame.id % (30 + index) == 0, np.nan, rng.random(len(frame)) < 0.3 / (1 + index)
        )
        outcomes[f"b{index}"] = {"type": "binary", "label": f"Complication of grade {index + 1}"}
    frame["income"] = rng.lognormal(13, 0.5, len(frame))
    covariates = SIMULATED["covariates"] | {
        "income": {"label": "Household income in the year before admission"}
    }
    return on_simulated(frame, covariates=covariates, outcomes=outcomes, subgroups=["stage", "smoker"])


def _long():
    frame = simulated()
    frame.loc[:11, "marker"] = np.nan
    covariates = {
        name: given
        | {"label": f"{given['label']} as last recorded in the 12 months before the index admission"}
        for name, given in SIMULATED["covariates"].items()
    }
    names = {
        "low": f"patients {LONG}",
        "high": f"other patients {LONG}",
        "none": "patients who were managed expectantly",
    }
    cause = {
        "label": "Death from cardiovascular causes or admission for heart failure",
        "competing": 2,
        "event": 1,
    }
    return on_simulated(
        frame,
        treatment={"column": "dose", "control": "none", "label": "dose", "groups": names},
        covariates=covariates,
        eligibility=[{"column": "marker", "max": 9}],
        score={"model": "multinomial"},
        design={"method": "weighting", "estimand": "ate"},
        outcomes={"cause": DIED | cause | {"competing_label": "death from other causes"}, "died": DIED},
        subgroups=["stage"],
        sensitivity=[{"label": f"Only those {LONG}", "eligibility": [{"column": "age", "min": 55}]}],
    )


@cache
def results(name):
    if name == "plain":
        return on_simulated(outcomes={"died": DIED}).results
    return {"many": _many, "long": _long}[name]().results


@cache
def draft(name):
    return compose(results(name), load_style("lancet" if name == "long" else "jama"))


def drawn(figure):
    with figure_style():
        return figure.draw()


def words(drawing):
    return [text.get_text() for text in (*drawing.texts, *(t for axes in drawing.axes for t in axes.texts))]


def misplaced(drawing):
    """Text that lies outside the figure or over other text."""
    renderer, seen, paint = FigureCanvasAgg(drawing).get_renderer(), [], Text.draw
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", lambda text, on: seen.append(text) or paint(text, on))
        drawing.draw(renderer)
    shown = {text for text in seen if text.get_visible() and text.get_text()}
    boxes = [(text.get_text(), text.get_window_extent(renderer).padded(-0.7)) for text in shown]
    outside = [text for text, box in boxes if drawing.bbox.count_contains(box.corners()) < 4]
    return outside + [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]


@pytest.mark.parametrize("name", ["many", "long"])
def test_no_text_is_cut_off_or_covered(name):
    with figure_style():
        for figure in (e for e in draft(name).exhibits.values() if isinstance(e, Figure)):
            drawing = figure.draw()
            assert not misplaced(drawing), figure.id
            assert drawing.get_figheight() * figure.width / drawing.get_figwidth() < 8


@pytest.mark.parametrize("text", [LONG, "a_very_long_column_name" * 3, "術後三十日以内の再入院" * 3])
def test_wrapping_drops_nothing(text):
    lines = wrapped(text, 1, 8)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "") and widest(lines, 8) <= 1


def test_end_points_are_lettered_panels_with_the_primary_first():
    exhibits = draft("many").exhibits
    assert exhibits["survival-3"].panels == {
        "survival-3": "A",
        "survival-2": "B",
        "survival-4": "C",
        "survival-5": "D",
    }
    assert exhibits["survival-6"].supplement and not exhibits["survival-6"].panels
    survival, _, incidence, _ = drawn(exhibits["survival-3"]).axes
    assert survival.get_ylabel().replace("\n", " ") == "Recurrence-free survival, %"
    assert incidence.get_ylabel().replace("\n", " ") == "Cumulative incidence of readmission, %"
    assert (survival.lines[0].get_ydata()[0], incidence.lines[0].get_ydata()[0]) == (100, 0)
    assert {1, 5} <= set(survival.get_xticks()) or 1 not in results("many").outcomes[2].ticks


def test_a_curve_has_its_band_marks_estimate_and_numbers_at_risk():
    record = results("plain").model_copy(deep=True)
    outcome = record.outcomes[0]
    for index, arm in enumerate(outcome.after):
        risks = np.array(arm.curve.risks)
        curve = arm.curve.model_copy(
            update={"low": list(0.9 * risks), "high": list(1.1 * risks), "censored": [3, 99]}
        )
        outcome.after[index] = arm.model_copy(update={"curve": curve})
    paper = compose(record, load_style("jama"))
    drawing = drawn(paper.exhibits["survival-1"])
    (axes,) = drawing.axes
    assert len(axes.collections) == 2
    for line, marks, arm in zip(axes.lines[::2], axes.lines[1::2], (1, 0), strict=True):
        curve = outcome.after[arm].curve
        assert line.get_xdata()[-1] == pytest.approx(curve.thins_at, rel=1e-12) and list(
            marks.get_xdata()
        ) == [3]
        assert marks.get_ydata()[0] == pytest.approx(
            100 - 100 * curve.risks[np.searchsorted(curve.times, 3, "right") - 1]
        )
        at_risk = [str(curve.at_risk[outcome.ticks.index(tick)]) for tick in axes.get_xticks()]
        assert " ".join(at_risk) in " ".join(words(drawing))
    (estimate,) = [text for text in drawing.texts if text.get_text().startswith("Hazard ratio")]
    assert paper.page.effect(effect(record, "died", "hazard_ratio")).value in estimate.get_text()
    box = estimate.get_window_extent(FigureCanvasAgg(drawing).get_renderer())
    assert not any(box.count_contains(axes.transData.transform(line.get_xydata())) for line in axes.lines)


@pytest.mark.parametrize("label", ["Overall survival", "Relapse"])
def test_rare_events_get_a_short_axis_and_the_note_says_so(label):
    frame = simulated()
    frame["died"] *= frame.id % 12 == 0
    record = on_simulated(frame, outcomes={"died": DIED | {"label": label}}).results
    paper = compose(record, load_style("jama"))
    figure = paper.exhibits["survival-1"]
    drawing = drawn(figure)
    (axes,) = drawing.axes
    first, second, *_, last = (tick.get_text() for tick in axes.get_yticklabels())
    low, high = axes.get_ylim()
    assert first == "0" and high - low < 50 and not misplaced(drawing)
    if label == "Relapse":
        assert f"The vertical axis runs from 0% to {high:g}%." in paper.exhibit(figure)
    else:
        assert f"The vertical axis is shortened to show {second}% to {last}%." in paper.exhibit(figure)
        assert all(min(line.get_ydata()) > int(second) for line in axes.lines if line.get_gid() == "curve")
    assert "vertical axis" not in draft("plain").exhibit(draft("plain").exhibits["survival-1"])


@pytest.mark.parametrize("method", ["regression", "adjustment"])
def test_without_adjusted_curves_the_main_text_has_the_unadjusted_ones(method):
    def composed(**outcomes):
        return compose(on_simulated(design={"method": method}, outcomes=outcomes).results, load_style("jama"))

    died = {key: value for key, value in DIED.items() if key != "times"}
    paper = composed(died=died)
    figure = paper.exhibits["crude-curves"]
    assert not figure.supplement and paper.exhibits["love"].supplement
    assert "@fig-crude-curves" in section(paper.main(), "Results")
    assert paper.exhibit(figure).startswith("![Unadjusted ")
    shown = " ".join(" ".join(words(drawn(figure))).split())
    for name, analysis in (("Unadjusted", "crude"), ("Adjusted", "primary")):
        ratio = effect(paper.page.results, "died", "hazard_ratio", analysis)
        assert f"{name} hazard ratio for death, {ratio.estimate:.2f}" in shown
    assert composed(cost=SIMULATED["outcomes"]["cost"], died=died).exhibits["crude-curves"].supplement
    assert draft("plain").exhibits["crude-curves"].supplement


def test_the_flow_diagram_tells_of_replacement():
    record = on_simulated(design={"replace": True}, outcomes={"died": DIED}).results
    paper = compose(record, load_style("jama"))
    assert f"{record.groups[0].after} matched, with replacement" in words(drawn(paper.exhibits["flow"]))
    assert "nonusers could be matched more than once" in paper.exhibit(paper.exhibits["flow"])
    assert "replacement" not in draft("plain").exhibit(draft("plain").exhibits["flow"])


def test_a_forest_calls_counts_unweighted_beside_weighted_estimates():
    assert "Unweighted events/total" in " ".join(
        " ".join(words(drawn(draft("long").exhibits["subgroups-forest"]))).split()
    )


def test_unadjusted_and_conditional_ratios_share_an_axis():
    older = {"label": "Older", "eligibility": [{"column": "age", "min": 55}]}
    study = {
        "design": {"method": "regression"},
        "outcomes": {"died": {k: v for k, v in DIED.items() if k != "times"}},
    }
    paper = compose(on_simulated(**study, sensitivity=[older]).results, load_style("jama"))
    crude, adjusted = drawn(paper.exhibits["sensitivity-forest"]).axes
    assert crude.get_xlim() == adjusted.get_xlim()


def test_the_forest_of_outcomes_has_a_row_for_each():
    record, figure = results("many"), draft("many").exhibits["forest"]
    drawing = drawn(figure)
    markers = [line.get_marker() for axes in drawing.axes for line in axes.lines]
    assert figure.supplement and (markers.count("D"), markers.count("s")) == (1, 11)
    assert [axes.get_xscale() for axes in drawing.axes] == ["log", "linear", "log"]
    assert all(f"{a.events}/{a.n}" in words(drawing) for o in record.outcomes[1:] for a in o.after)
    assert "forest" not in draft("plain").exhibits


def _row(name, estimate, low, high, **more):
    lead = effect(results("plain"), "died", "hazard_ratio")
    return ForestRow(name, lead.model_copy(update={"estimate": estimate, "ci": (low, high)}), "1", **more)


def test_an_interval_beyond_the_axis_has_arrows_and_a_masked_estimate_no_marker():
    rows = [
        _row("a", 0.7, 0.6, 0.8),
        _row("b", 0.8, 0.7, 0.9),
        _row("c", 1, 1e-5, 1e5),
        ForestRow("d", None, "masked"),
    ]
    (figure,) = forest_figures(draft("plain").page, [ForestPanel("", "HR", rows)], "forest")
    (axes,) = drawn(figure).axes
    assert "forest.arrows" in [note.key for note in figure.notes]
    assert [line.get_marker() for line in axes.lines if line.get_marker() != "None"] == [
        "s",
        "s",
        "<",
        ">",
        "s",
    ]
    assert 0.1 < axes.get_xlim()[0] <= 0.6


def test_a_marker_narrows_to_show_its_interval():
    rows = [_row("wide", 1, 0.2, 5), _row("narrow", 1.02, 1.01, 1.03)]
    (figure,) = forest_figures(draft("plain").page, [ForestPanel("", "HR", rows)], "forest")
    wide, narrow = (line.get_marker() for line in drawn(figure).axes[0].lines if line.get_marker() != "None")
    assert wide == "s" and max(x for x, _ in narrow) < 0.6


def test_a_long_forest_goes_on_in_the_supplement_under_its_headings():
    levels = [_row(f"level {number}", 0.7, 0.5, 1 + number / 50, indent=True) for number in range(60)]
    stack = [ForestPanel("", "HR", [ForestRow("Site"), *levels])]
    first, second = forest_figures(draft("plain").page, stack, "subgroups-forest")
    assert (second.id, first.supplement, second.supplement) == ("subgroups-forest-2", False, True)
    one, other = drawn(first), drawn(second)
    assert [word for word in words(one) + words(other) if "level" in word] == [row.name for row in levels]
    assert "Site" in words(other) and one.axes[0].get_xlim() == other.axes[0].get_xlim()


def test_the_flow_diagram_sums_up_many_outcomes():
    boxes = " ".join(words(drawn(draft("many").exhibits["flow"])))
    assert boxes.count("analyzed for") == 4 and boxes.count("each of the 11 other outcomes") == 2
