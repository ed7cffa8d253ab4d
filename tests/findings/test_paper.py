"""What the abstract, the Results and the limitations say, judged by keys and slots alone."""

import re
from functools import cache

import numpy as np
import pytest
from studies import SIMULATED, on_simulated, simulated

from reporter.findings import abstract, cohort, limitations, outcomes, people, ties
from reporter.findings.brief import Brief, Journal
from reporter.findings.caveats import Weight, ranked
from reporter.findings.claims import claims, curves_cross
from reporter.findings.displays import in_main_text
from reporter.findings.statements import Heading, Paragraph, Statement, detail, fitted, say, split_details
from reporter.manuscript.compose import page_of
from reporter.manuscript.language import grammar
from reporter.manuscript.quotes import quotes
from reporter.record.effects import SeedSpread
from reporter.style.journal import load_style
from reporter.style.resources import TEMPLATES

COST, STROKE, DIED = (SIMULATED["outcomes"][name] for name in ("cost", "stroke", "died"))


def brief_of(results, **limits):
    return Brief(results, grammar(TEMPLATES / "en"), Journal(load_style().abstract, **limits), lambda _: 10)


def study(frame=None, **changes):
    return brief_of(on_simulated(frame, **changes).results)


def keys(items):
    return [item.key for item in items if isinstance(item, Statement)]


def weights(brief):
    return {caveat.kind: caveat.weight for caveat in limitations.caveats(brief)}


def relabelled(brief, label):
    outcome = brief.record.outcomes[0].model_copy(update={"label": label})
    return brief_of(brief.record.model_copy(update={"outcomes": [outcome]}))


@cache
def alone(name):
    return study(outcomes={name: SIMULATED["outcomes"][name] | ({"times": [2, 5]} if name == "died" else {})})


def test_the_sparest_and_last_gives_way_first_and_what_is_needed_never_does():
    items = [
        say("a"),
        say("b").or_else(2, say("short b").or_else(1)),
        say("c").or_else(2),
        say("d").or_else(5),
    ]
    lengths = {"a": 10, "b": 10, "short b": 3, "c": 10, "d": 10}
    kept = [keys(fitted(items, room, lambda item: lengths[item.key])) for room in (None, 39, 29, 19, 5)]
    assert kept == [["a", "b", "c", "d"], ["a", "b", "c"], ["a", "b"], ["a", "short b"], ["a"]]


def test_details_leave_the_main_text_with_their_headings():
    main, details = split_details([Heading("h"), say("a"), detail("b"), Paragraph("p"), say("c")])
    assert (keys(main), keys(details), details[0]) == (["a", "c"], ["b"], Heading("h"))
    assert split_details([Heading("h"), say("a")])[1] == []


@pytest.mark.parametrize(
    ("name", "label", "kind", "more"),
    [
        ("died", "overall survival", "survival", "longer"),
        ("died", "Progression-free survival", "survival", "longer"),
        ("died", "death", "survival", "longer"),
        ("died", "all-cause mortality", "value", "lower"),
        ("died", "relapse", "hazard", "lower"),
        ("stroke", "30-day mortality", "value", "lower"),
        ("stroke", "stroke", "risk", "lower"),
        ("cost", "cost", "mean", "higher"),
        ("cost", "mean pocket depth", "value", "higher"),
        ("cost", "change in cost", "sized_change", "larger"),
    ],
)
def test_an_end_point_is_not_taken_for_its_event(name, label, kind, more):
    brief = relabelled(alone(name), label)
    (claim,) = claims(brief, brief.record.outcomes[0])
    assert (claim.kind, claim.slots["more"].key) == (kind, f"more.{more}")


def test_survival_at_a_time_turns_the_difference_round_with_the_values():
    brief = alone("died")
    (said,) = (item for item in outcomes.outcomes(brief) if getattr(item, "key", "") == "over_time.at_times")
    for term in said.slots["terms"]:
        treated, control = term.slots["values"]
        low, high = term.slots["e"].ci
        assert treated > control and low < treated - control < high
        assert term.slots["e"].estimate == pytest.approx(treated - control)


def test_the_abstract_gives_the_last_time():
    brief = alone("died")
    (said,) = (item for item in abstract.front(brief, []) if getattr(item, "key", "") == "over_time.at_times")
    assert [term.slots["time"] for term in said.slots["terms"]] == [5]


def test_age_is_that_of_everyone_together():
    age = people.age_and_sex(alone("cost"))["age"]
    assert (age["mean"], age["sd"]) == pytest.approx((simulated().age.mean(), simulated().age.std()))


def test_a_missing_value_is_not_ineligibility_and_a_large_loss_reaches_the_conclusions():
    frame = simulated(1500).assign(bmi=lambda f: np.where(f.id % 3, 15 + f.id % 20, np.nan))
    brief = study(frame, eligibility=[{"column": "bmi", "min": 18}], outcomes={"cost": COST})
    (said,) = cohort.exclusions(brief)
    counts = {term.key: term.slots["n"] for term in said.slots["reasons"]}
    assert counts == {"who.reason.beyond.min": (frame.bmi < 18).sum(), "who.reason.unknown": 500}
    assert weights(brief)["excluded_unjudged"] == Weight.SERIOUS
    assert (
        keys(abstract.front(brief, ranked(limitations.caveats(brief))))[-1]
        == "caveats.excluded_unjudged.brief"
    )


@pytest.mark.parametrize(("smd", "weight"), [(0.13, Weight.MODERATE), (0.3, Weight.SERIOUS)])
def test_one_small_imbalance_stays_out_of_the_conclusions(smd, weight):
    results = alone("cost").record
    first, *rest = results.variables
    first = first.model_copy(update={"after": first.after.model_copy(update={"smd": smd})})
    brief = brief_of(results.model_copy(update={"variables": [first, *rest]}))
    said = keys(abstract.front(brief, ranked(limitations.caveats(brief))))
    assert weights(brief)["imbalance"] == weight and {"alike.brief.left", "alike.brief.one_left"} & set(said)
    assert ("caveats.imbalance.brief" in said) == (weight == Weight.SERIOUS)


def test_crossing_curves_are_serious_and_nobody_is_said_to_live_longer():
    frame, rng = simulated(2000), np.random.default_rng(1)
    time = np.where(frame.drug, 4 * rng.weibull(0.6, 2000), 3 * rng.weibull(2.5, 2000))
    brief = study(frame.assign(years=time.clip(0.01, 9), died=(time < 9) * 1), outcomes={"died": DIED})
    assert curves_cross(brief.record.outcomes[0], 1) and not curves_cross(alone("died").record.outcomes[0], 1)
    assert weights(brief)["crossing"] == Weight.SERIOUS
    assert claims(brief, brief.record.outcomes[0])[0].kind == "hazard"


@cache
def twelve():
    frame, rng = simulated(800), np.random.default_rng(4)
    noise = {f"y{i}": rng.normal(size=800) for i in range(10)}
    return study(frame.assign(**noise), outcomes={"died": DIED, "cost": COST} | dict.fromkeys(noise, COST))


def test_secondary_outcomes_are_summed_up_and_none_is_passed_over():
    brief = twelve()
    items = list(outcomes.outcomes(brief))
    said = items[items.index(Paragraph("secondary")) + 1 :]
    named = sum(len(s.slots["terms"]) for s in said if s.key.startswith("found.list"))
    (rest,) = (s.slots["what"] for s in said if s.key.startswith("found.rest.none"))
    assert len(said) <= 4 and rest.key == "found.rest.which.others" and named + rest.slots["n"] == 11


@pytest.mark.parametrize("limit", [None, 250, 50])
def test_whatever_the_limit_the_abstract_keeps_the_design_the_people_and_the_result(limit):
    said = keys(abstract.front(brief_of(twelve().record, abstract_words=limit), []))
    assert {"front.included", "front.primary"} <= set(said) and any(k.startswith("alike.brief") for k in said)
    assert said.count("found.treatment.associated") == 2 and any(k.startswith("front.matched") for k in said)
    assert ("front.secondary.some" in said) == (limit is None)


def test_the_main_text_takes_the_most_wanted_displays_and_the_authors_choices():
    results, offered = (
        alone("died").record,
        ["love", "flow", "bayesian", "baseline", "survival-1", "outcomes"],
    )
    assert in_main_text(brief_of(results), offered) == set(offered)
    assert in_main_text(brief_of(results, displays=3), offered) == {"baseline", "outcomes", "survival-1"}
    chosen = results.submission.model_copy(update={"main": ["qq"], "supplement": ["outcomes"]})
    moved = brief_of(results.model_copy(update={"submission": chosen}), displays=3)
    assert in_main_text(moved, offered) == {"qq", "baseline", "survival-1"}


def with_headline(brief, estimate, ci):
    effects = [
        e.model_copy(update={"estimate": estimate, "ci": ci, "p": 0.3}) if e.measure == "risk_ratio" else e
        for e in brief.record.effects
        if e.measure != "risk_difference"
    ]
    return brief_of(brief.record.model_copy(update={"effects": effects}))


@pytest.mark.parametrize(
    ("estimate", "ci", "limit"), [(1.4, (0.9, 2.4), 2.4), (0.8, (0.5, 1.1), 0.5), (1.05, (0.9, 1.2), None)]
)
def test_the_conclusions_say_what_a_wide_interval_leaves_open(estimate, ci, limit):
    brief = with_headline(alone("stroke"), estimate, ci)
    found = [c for c in ranked(limitations.caveats(brief)) if c.kind == "imprecise"]
    assert [c.slots["limit"].estimate for c in found] == ([limit] if limit else [])
    said = keys(abstract.front(brief, ranked(limitations.caveats(brief))))
    assert (said[-1] == "caveats.imprecise.brief") == bool(limit)


def test_an_interval_that_is_wide_on_both_sides_suggests_no_direction():
    brief = with_headline(alone("stroke"), 0.8, (0.3, 2.3))
    assert (
        keys(abstract.front(brief, ranked(limitations.caveats(brief))))[-1]
        == "caveats.imprecise_either_way.brief"
    )


def test_those_left_unmatched_are_described_by_their_own_values():
    frame = simulated(1200)
    oldest = (frame.drug == 1) & (frame.id % 4 == 0)
    brief = study(frame.assign(age=frame.age.mask(oldest, 100 + frame.id % 5)), outcomes={"cost": COST})
    term = people.terms(people.unmatched_differences(brief.record), "unmatched")[0]
    unmatched, matched = term.slots["values"].slots["values"]
    assert term.slots["v"].name == "age" and unmatched > matched + 20
    assert weights(brief)["unmatched"] == Weight.SERIOUS


@pytest.mark.parametrize(
    ("label", "said"), [("relapse", True), ("relapse or death", False), ("disease-free survival", False)]
)
def test_an_event_that_death_prevents_gets_a_caveat(label, said):
    frame = simulated().assign(relapsed=lambda f: f.died * (f.id % 3 == 0))
    brief = study(frame, outcomes={"died": DIED, "relapsed": DIED | {"label": label}})
    assert ("competing_death" in weights(brief)) == said


@pytest.mark.parametrize(
    ("controls", "named"),
    [
        ("nonusers", False),
        ("untreated patients", False),
        ("patients without statins", False),
        ("fibrate users", True),
    ],
)
def test_an_active_comparator_is_named_in_the_question_and_the_conclusion(controls, named):
    record = alone("cost").record
    names = (controls, f"patients with {record.treatment}")
    groups = [
        group.model_copy(update={"name": name}) for group, name in zip(record.groups, names, strict=True)
    ]
    said = keys(abstract.front(brief_of(record.model_copy(update={"groups": groups})), []))
    assert (
        ("front.objective.groups" in said)
        == named
        == (said[-2:] == ["found.groups.compared", "front.no_cause"])
    )


@pytest.mark.parametrize(("low", "high", "decisive"), [(0.9, 1.3, False), (1.1, 1.6, True)])
def test_ties_decide_if_another_order_would_move_the_interval_off_the_null(low, high, decisive):
    record = with_headline(alone("stroke"), 1.2, (0.85, 1.7)).record
    outcome = record.outcomes[0].model_copy(update={"seed_spread": SeedSpread(seeds=20, low=low, high=high)})
    assert ties.ties_decide(record, outcome) == decisive


def test_the_authors_additions_never_push_out_the_primary_result():
    record = alone("died").record
    chosen = record.submission.model_copy(update={"main": ["a", "b", "c"]})
    brief = brief_of(record.model_copy(update={"submission": chosen}), displays=5)
    ours = {"baseline", "outcomes", "survival-1"}
    assert in_main_text(brief, [*ours, "flow", "love"]) == ours | {"a", "b", "c"}


def test_survival_can_be_quoted_as_the_paper_gives_it():
    record = alone("died").record
    values, treated = quotes(page_of(record, load_style())).values, record.outcomes[0].after[1]

    def number(name):
        return float(re.search(r"-?[\d.]+", values[name].replace("−", "-").replace("\\", ""))[0])

    assert number("died.treated.survival.at_5") == pytest.approx(100 - 100 * treated.risks[1].risk, abs=0.05)
    assert number("died.survival_difference.at_5") == -number("died.risk_difference.at_5") != 0
    assert number("died.control.median") == pytest.approx(record.outcomes[0].after[0].median.time, abs=0.05)


@pytest.mark.parametrize(
    ("label", "whom", "own"),
    [
        ("Mother’s age", "infants", False),
        ("Maternal age", "women", True),
        ("Age at menarche", "women", False),
        ("Age at diagnosis", "patients", True),
    ],
)
def test_only_their_own_present_age_describes_the_people(label, whom, own):
    record = alone("cost").record
    age, *rest = record.variables
    changes = {"people": whom, "variables": [age.model_copy(update={"label": label}), *rest]}
    assert ("age" in people.age_and_sex(brief_of(record.model_copy(update=changes)))) == own


@pytest.mark.parametrize(("ci", "adjusted"), [((1.2, 3.0), True), ((0.8, 3.0), False)])
def test_a_difference_that_adjustment_removed_is_not_called_no_association(ci, adjusted):
    record = with_headline(alone("stroke"), 1.05, (0.9, 1.2)).record
    crude = {"estimate": 1.8, "ci": ci}
    effects = [e.model_copy(update=crude) if e.analysis == "crude" else e for e in record.effects]
    *_, conclusion = abstract.front(brief_of(record.model_copy(update={"effects": effects})), [])
    assert bool(conclusion.slots["closing"]) == adjusted
