"""What a longitudinal paper says, and how much each caveat weighs, without prose."""

from functools import cache

import pytest
from repeated import btheb, cohort, on_cohort
from studies import supplement, text

from reporter.findings import longitudinal
from reporter.findings.caveats import Weight, ranked
from reporter.findings.longitudinal.model import Model
from reporter.findings.statements import Statement, split_details
from reporter.manuscript.compose import compose
from reporter.style.journal import load_style


@cache
def complete():
    return on_cohort(cohort(120))


def brief(record):
    return compose(record, load_style()).page.brief


def keys(items):
    return [item.key.removeprefix("longitudinal.") for item in items if isinstance(item, Statement)]


def weights(record):
    return {c.kind.removeprefix("longitudinal."): c.weight for c in longitudinal.caveats(brief(record))}


def test_the_machinery_is_detail_and_the_model_is_not():
    main, details = map(keys, split_details(longitudinal.methods(brief(btheb()))))
    assert {"fixed.several", "coding.continuous", "random.intercept", "missing.at_random"} <= set(main)
    assert {"inference.satterthwaite", "diagnostics.residuals", "mixture_model.averaged"} <= set(details)


def test_dropout_weighs_by_its_share():
    assert not {"dropout", "missed_visits"} & set(weights(complete()))
    assert weights(on_cohort(cohort(120, lost=0.05)))["missed_visits"] == Weight.MINOR
    assert weights(on_cohort(cohort(120, lost=0.3)))["dropout"] == Weight.MODERATE
    assert weights(btheb())["dropout"] == Weight.SERIOUS


def test_only_a_trial_is_free_of_confounding():
    assert weights(btheb(fixed=["treatment*time"]))["unadjusted"] == Weight.SERIOUS
    assert weights(btheb())["unmeasured"] == Weight.MINOR
    assert not {"unmeasured", "unadjusted"} & set(weights(btheb(fixed=["treatment"], randomized=True)))


def test_a_constant_difference_that_the_data_refute_reaches_the_conclusions():
    fixed = ["age", "treatment", "time"]
    record = on_cohort(cohort(120), fixed=fixed, compare=[{"fixed": ["age", "treatment*time"]}])
    caveats = ranked(longitudinal.caveats(brief(record)))
    assert keys(longitudinal.front(brief(record), caveats))[-1] == "caveats.longitudinal.not_constant.brief"
    assert {"comparison.better", "comparison.difference"} <= set(keys(longitudinal.results(brief(record))))
    assert weights(on_cohort(cohort(120), fixed=fixed))["constant"] == Weight.MINOR


def test_measurements_taken_as_independent_are_a_serious_caveat():
    assert weights(on_cohort(cohort(120), random=[]))["independent"] == Weight.SERIOUS


def test_the_last_difference_leads_and_the_first_follows():
    said = [item for item in longitudinal.results(brief(complete())) if isinstance(item, Statement)]
    lead, earlier = (
        s for s in said if s.key.startswith(("longitudinal.difference.", "longitudinal.interaction."))
    )
    assert (lead.key, lead.slots["when"].slots["time"]) == ("longitudinal.difference.differed", 12)
    assert earlier.slots["start"].slots["time"] == 0


@pytest.mark.parametrize("style", ["jama", "nejm", "lancet", "apa"])
def test_the_abstract_leaves_room_for_the_author(style):
    draft = compose(on_cohort(cohort(160, lost=0.4), {"design": {}}), load_style(style))
    blocks = draft.prose.blocks(draft.paper.main)
    words = sum(len(block.text.split()) for block in blocks if block.section == "headings.abstract")
    assert words <= draft.page.style.limits.abstract


def test_a_difference_that_faded_is_not_called_no_association():
    record = brief(btheb())
    said = keys(longitudinal.front(record, []))
    assert said[-2:] == ["conclusion.inconclusive", "conclusion.faded"]
    assert "meaning.at_some_times" in said


def test_the_main_time_is_the_last_that_the_data_support():
    frame = cohort(120)
    thin = frame[(frame.month < 12) | frame.id.isin(frame.id.unique()[:12])]
    record = on_cohort(thin, compare=[{"random": ["intercept", "slope"]}])
    model = Model(record)
    assert [e.time for e in model.headlines()] == [6] == [model.difference_in(model.others[2]).time]
    assert {"course.thin", "follow_up.all_still"} <= set(keys(longitudinal.results(brief(record))))
    assert "course.thin" not in keys(longitudinal.results(brief(complete())))


def test_observed_means_far_from_the_line_are_told():
    frame = cohort(300)
    frame.loc[frame.month == 6, "pain"] += 12
    assert weights(on_cohort(frame))["astray"] == Weight.MODERATE
    assert "astray" not in weights(complete())


def test_the_slopes_of_the_groups_differ_by_the_interaction():
    model = Model(complete())
    control, treated = model.facts.slopes
    assert treated.estimate - control.estimate == pytest.approx(model.divergence.estimate)


def test_a_growing_variance_is_a_caveat_unless_the_model_allows_for_it():
    frame = cohort(120)
    frame.loc[frame.month == 12, "pain"] *= 4
    assert weights(on_cohort(frame, random=["intercept"]))["variance"] == Weight.MODERATE
    assert "variance" not in weights(on_cohort(frame, random=["intercept", "time"]))
    assert "variance" not in weights(complete())


def test_a_line_that_misses_an_earlier_mean_is_said_to_fit_poorly():
    frame = cohort(300)
    frame.loc[frame.month == 3, "pain"] += 12
    found = weights(on_cohort(frame, fixed=["treatment*time"]))
    assert "misfit.straight" in found and "straight" not in found


def test_the_coefficient_of_a_group_says_when_it_holds():
    frame = cohort(60)
    time = {"column": "month", "label": "Age", "unit": "years"}
    record = on_cohort(frame.assign(month=frame.month + 8), time=time)
    written = text(record) + supplement(record)
    assert "Users vs nonusers at age 0 years (extrapolated)" in written
    assert "Age (per year) among nonusers" in written and "At age 20 years" in written
