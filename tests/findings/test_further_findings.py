"""What is said of sensitivity, subgroup, confounding and Bayesian analyses, without any prose."""

from functools import cache

import pytest
from studies import SIMULATED, on_simulated

from reporter.findings import sensitivity, subgroups, unmeasured, variants
from reporter.findings.bayesian.influence import moved
from reporter.findings.caveats import Weight
from reporter.findings.contrasts import contrasts
from reporter.findings.statements import Heading, Statement
from reporter.manuscript.compose import page_of
from reporter.record.effects import Effect
from reporter.style.journal import load_style

COST, STROKE, _ = SIMULATED["outcomes"].values()
VARIANT, CONTROL = ("cost", "sensitivity:B"), ("stroke", "primary")
STRONG, WEAK, NULL = (2, 1, 3), (2, 0.1, 3.9), (2, -0.1, 4.1)


@cache
def record():
    return on_simulated(
        outcomes={"cost": COST, "stroke": STROKE | {"role": "negative_control"}},
        design={"method": "weighting"},
        sensitivity=[{"label": "B", "design": {"method": "weighting", "estimand": "ato"}}],
        subgroups=["smoker", "stage"],
    ).results


def brief(results):
    return page_of(results, load_style()).brief


def with_estimates(changed):
    """Each is an estimate and its limits, by outcome and analysis; only the first measure is kept."""
    effects, seen = [], set()
    for e in record().effects:
        if (key := (e.outcome, e.analysis)) not in changed:
            effects.append(e)
        elif key not in seen:
            seen.add(key)
            estimate, *limits = changed[key]
            effects.append(e.model_copy(update={"estimate": estimate, "ci": tuple(limits), "p": None}))
    return brief(record().model_copy(update={"effects": effects}))


def keys(items):
    return [item.key for item in items if isinstance(item, Statement) and not item.detail]


@pytest.mark.parametrize(
    ("primary", "variant", "in_results", "in_abstract", "weight"),
    [
        (STRONG, (2.2, 1, 3.4), "similar", "similar", None),
        (STRONG, (1.2, 0.4, 2), "significant", "significant", None),
        (STRONG, (0.5, 0.2, 0.8), "weaker", "significant", Weight.MINOR),
        (STRONG, (4, 3, 5), "stronger", "significant", Weight.MINOR),
        (NULL, (-1, -4, 2), "turned", "inconclusive", Weight.MINOR),
        (WEAK, NULL, "narrowly_lost", "narrowly_lost", Weight.SERIOUS),
        (NULL, WEAK, "narrowly_gained", "narrowly_gained", Weight.SERIOUS),
        (STRONG, (0.5, -1, 2), "lost", "lost", Weight.SERIOUS),
        (STRONG, (-0.5, -2, 1), "other_side", "lost", Weight.SERIOUS),
        (NULL, (0, -2, 2), "inconclusive", "inconclusive", None),
        (STRONG, (-2, -3, -1), "reversed", "reversed", Weight.SERIOUS),
    ],
)
def test_size_and_significance_are_judged_apart(primary, variant, in_results, in_abstract, weight):
    found = with_estimates({("cost", "primary"): primary, VARIANT: variant})
    (contrast,) = contrasts(found.record)
    assert sensitivity.agreement(contrast, contrast.variants[0]) == in_results
    assert sensitivity.summed_up(contrast)[0] == in_abstract
    # One that changes nothing gives its estimate, and needs no comment.
    plain = in_results in ("similar", "significant", "inconclusive")
    assert keys(sensitivity.results(found))[0] == f"sensitivity.results.{'each' if plain else in_results}"
    (told,) = keys(sensitivity.abstract(found))
    assert told.endswith("sole" if weight == Weight.SERIOUS else "each")
    assert [caveat.weight for caveat in sensitivity.caveats(found)] == [weight] * bool(weight)


def test_an_analysis_is_named_by_what_it_used_unless_that_fits_another_too():
    (variant,) = record().sensitivity
    assert variants.names(record())["B"].key == "sensitivity.used.weighting"
    twins = record().reviewer.model_copy(
        update={"sensitivity": [variant, variant.model_copy(update={"label": "C"})]}
    )
    found = variants.names(record().model_copy(update={"reviewer": twins}))
    assert [name.key for name in found.values()] == ["sensitivity.label"] * 2


def test_the_main_methods_only_name_the_sensitivity_analyses():
    assert keys(sensitivity.methods(brief(record()))) == ["sensitivity.methods.analyses"]


def test_unmeasured_confounding_shares_the_heading_of_the_sensitivity_analyses():
    together = brief(record())
    assert "unmeasured.results.e_value" in keys(sensitivity.results(together))
    assert not list(unmeasured.results(together))
    alone = record().model_copy(update={"reviewer": record().reviewer.model_copy(update={"sensitivity": []})})
    assert next(unmeasured.results(brief(alone))) == Heading("unmeasured.heading")


@pytest.mark.parametrize(("control", "kind"), [((2, 1.5, 3), "failed"), ((1, 0.5, 2), "passed")])
def test_a_failed_negative_control_is_serious(control, kind):
    found = with_estimates({CONTROL: control})
    assert f"unmeasured.results.negative_control.{kind}" in keys(unmeasured.statements(found.record))
    assert any(c.weight == Weight.SERIOUS for c in unmeasured.caveats(found)) == (kind == "failed")


def with_interactions(*p_values):
    splits = [
        split.model_copy(update={"interactions": [split.interactions[0].model_copy(update={"p": p})]})
        for split, p in zip(record().subgroups, p_values, strict=False)
    ]
    reviewer = record().reviewer.model_copy(update={"subgroups": splits})
    return brief(record().model_copy(update={"reviewer": reviewer}))


@pytest.mark.parametrize(
    ("p_values", "said"), [((0.5,), ["few"]), ((0.5, 0.5), ["alike"]), ((0.5, 0.01), ["differed", "alike"])]
)
def test_subgroups_get_their_estimates_if_they_differ_or_are_few(p_values, said):
    found = with_interactions(*p_values)
    assert keys(subgroups.results(found))[:-1] == [f"subgroups.results.{key}" for key in said]
    assert bool(keys(subgroups.abstract(found))) == ("differed" in said)


@pytest.mark.parametrize(
    ("informed", "alone", "expected"),
    [((1, 0.5, 1.5), STRONG, True), (STRONG, NULL, True), (WEAK, NULL, False), (STRONG, WEAK, False)],
)
def test_a_prior_moves_a_result_by_its_size_or_by_more_than_noise_at_the_null(informed, alone, expected):
    common = {"outcome": "y", "measure": "mean_difference", "method": "m", "se": None, "p": None}
    effects = [Effect(**common, estimate=e, ci=(low, high)) for e, low, high in (informed, alone)]
    assert moved(*effects) == expected


def test_another_population_is_named_even_if_the_finding_holds():
    same = with_estimates({("cost", "primary"): STRONG, VARIANT: STRONG})
    (told,) = (
        s for s in sensitivity.results(same) if getattr(s, "key", "") == "sensitivity.results.elsewhere"
    )
    assert told.slots["each"]


def test_an_analysis_that_changes_the_finding_gives_its_estimate_in_the_abstract():
    (told,) = sensitivity.abstract(with_estimates({("cost", "primary"): STRONG, VARIANT: NULL}))
    assert [one.key for one in told.slots["numbers"]] == ["estimate.mean_difference"]
    assert not told.shorter.slots["numbers"]
