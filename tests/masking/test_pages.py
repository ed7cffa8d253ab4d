"""What the paper says under min_cell."""

import re

import pytest
import repeated
import studies
from masking.awkward import DESIGNS, FOLLOWED, followed, records

from reporter.audit import audit_file
from reporter.errors import ReporterError, StudyError
from reporter.findings.balance_plots import love_notes
from reporter.manuscript.compose import compose
from reporter.manuscript.exhibits import Figure
from reporter.manuscript.masking import MaskedNumbers
from reporter.manuscript.notes import masking_note
from reporter.masking import shareable
from reporter.record.ranges import WITHHELD, Range, between, ends, masked, withheld
from reporter.style.figures import figure_style
from reporter.style.journal import load_style


def masking(results, limit=5):
    return shareable(results.model_copy(update={"min_cell": limit}))


def test_a_range_is_never_printed_as_one_of_its_values():
    numbers = MaskedNumbers(load_style().numbers, "to", 5, "masked")
    few, most = between(1, 4), 160 - between(1, 4)
    assert [numbers.count(n) for n in (few, most, WITHHELD, 0, 160)] == [
        "<5",
        "156-159",
        "masked",
        "0",
        "160",
    ]
    assert [numbers.percent(n / 160) for n in (few, most)] == ["≤3", "97-100"]
    assert numbers.percent(50_000 / between(100_001, 100_004)) == "50.0"
    assert numbers.smd(between(-0.161, 0.093), 0.1) == "−0.17 to 0.10"


@pytest.mark.parametrize("design", [*DESIGNS, *FOLLOWED])
def test_the_paper_is_written_and_its_estimates_are_the_same(design):
    full, shared = records(design, 0, 5) if design in DESIGNS else followed(design, 0)
    draft, plain = (compose(r, load_style()) for r in (shared, full.model_copy(update={"min_cell": None})))
    main = draft.main()
    assert "counts from 1 to 4 are shown as" in main
    assert not re.search(
        r"masked%|masked (patients|users|nonusers)|(?<![<\d,.-])[1-4] (patients?|users)\b", main
    )
    for name in {
        "outcomes",
        "all-estimates",
        "estimators",
        "sensitivity",
        "subgroups",
        "means",
        "estimates",
    } & set(draft.exhibits):
        estimates = [
            {
                cell
                for row in d.exhibits[name].body
                for cell in row
                if re.fullmatch(r"\S+ \(\S+ to \S+\)", cell)
            }
            for d in (draft, plain)
        ]
        assert estimates[0] and estimates[0] <= estimates[1]


def test_a_few_unmatched_make_a_range_of_the_cohort_and_not_of_the_matched(tmp_path):
    full, shared = records("largest first", 0, 5)
    main = studies.unhighlighted(studies.text(shared))
    assert 160 < full.groups[1].before < 165
    assert "Of the 161-164 users, 160 (97-100%) were matched" in main
    (bleeding,) = re.findall(r"(?m)^\| Bleeding.*", main)
    assert "| masked | RR, " in bleeding
    assert not re.search(r"with bleeding \([^)]*risk difference", main)
    assert (
        "values that could reveal a count below 5 are given as ranges or masked." in main.split(bleeding)[1]
    )
    assert "rare and region" in main
    assert "similar in every covariate" not in main and "all standardized differences were" not in main
    (tmp_path / "paper.qmd").write_text(main, encoding="utf-8")
    audit = audit_file(tmp_path / "paper.qmd")
    assert audit.complete and audit.design == "matching"


@pytest.mark.parametrize(
    ("counts", "said"),
    [
        ([between(1, 4)], "counts from 1 to 4 are shown as <5."),
        ([between(26, 29)], "values that could reveal a count below 5 are given as ranges."),
        (
            [between(1, 4), between(26, 29), Range(low=0, high=None)],
            "counts from 1 to 4 are shown as <5, and values that could reveal them are given as ranges or masked.",
        ),
    ],
)
def test_the_note_on_masking_explains_only_what_is_there(counts, said):
    page = compose(records("pairs", 0, 5)[1], load_style()).page
    (note,) = masking_note(page, list(map(page.numbers.count, counts)))
    assert page.said(note) == f"To protect privacy, {said}" and not masking_note(page, ["12"])


def test_the_plot_of_balance_explains_only_the_masking_that_it_has():
    results = studies.on_simulated().results

    def notes(smd):
        first = results.variables[0]
        shown = first.model_copy(update={"after": first.after.model_copy(update={"smd": smd})})
        return [note.key for note in love_notes(results, [shown], 1)][1:]

    assert notes(between(0.1, 0.2)) == ["love.ranges"] and notes(Range(low=0, high=None)) == ["love.masked"]


def test_figures_draw():
    for _, shared in (records("pairs", 0, 5), followed("plain", 0)):
        figures = {e.id: e for e in compose(shared, load_style()).exhibits.values() if isinstance(e, Figure)}
        with figure_style():
            assert all(figure.draw().axes for figure in figures.values())
        assert not {"individuals", "courses", "residuals"} & set(figures)


def test_a_masked_difference_has_a_line_and_no_marker():
    _, shared = records("pairs", 0, 5)
    with figure_style():
        lines = compose(shared, load_style()).exhibits["love"].draw().axes[0].lines
    smds = [c.smd for v in shared.variables for c in (v.before, v.after)]
    points = [x for line in lines if line.get_marker() == "o" for x in line.get_xdata() if x == x]
    assert sorted(points) == sorted(abs(smd) for smd in smds if not masked(smd))
    spans = {tuple(line.get_xdata()) for line in lines if line.get_marker() == "|"}
    ranges = {ends(abs(smd)) for smd in smds if masked(smd) and not withheld(smd)}
    assert ranges and ranges <= spans


def test_an_outcome_with_few_events_has_no_estimate():
    frame = studies.simulated()
    frame["stroke"] = (frame.groupby("drug").cumcount() < 3).astype(int)
    outcomes = {"stroke": {"type": "binary"}}
    shared = masking(studies.on_simulated(frame, outcomes=outcomes, design={"method": "weighting"}).results)
    main = studies.text(shared)
    assert not shared.effects and "could not be estimated" not in main
    assert "are not shown because a small count could be derived from them" in main


def test_a_cohort_without_small_counts_keeps_its_tables():
    full = studies.on_simulated(studies.simulated(2000, 4), design={"method": "weighting"}).results
    exhibits = [compose(r, load_style()).exhibits for r in (full, masking(full))]
    for name in ("baseline", "outcomes", "all-estimates", "score-model"):
        assert exhibits[0][name].body == exhibits[1][name].body


def test_what_cannot_be_masked_is_refused():
    with pytest.raises(StudyError, match="at least 3"):
        studies.on_simulated(min_cell=2)
    with pytest.raises(ReporterError, match="a group has fewer than 100 people in the adjusted sample"):
        masking(studies.on_simulated(studies.simulated(130)).results, 100)
    frame = repeated.cohort(80).assign(rare=lambda rows: (rows.id < 4).astype(int))
    covariates = {"covariates": ["age", "rare"]}
    with pytest.raises(ReporterError, match="a coefficient of rare would rest on fewer than 5"):
        masking(repeated.on_cohort(frame, covariates, fixed=["rare", "drug*month"]))
