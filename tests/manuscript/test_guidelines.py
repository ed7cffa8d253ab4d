import re
from functools import cache

import pytest
import repeated
import studies

from reporter.audit.longitudinal import TITLES
from reporter.findings.checklists import guidelines, is_under
from reporter.manuscript.compose import compose
from reporter.manuscript.guidelines import checklists
from reporter.manuscript.own_text import FILES
from reporter.manuscript.templating import word_lists
from reporter.style.journal import load_style
from reporter.style.resources import TEMPLATES

NOT_APPLICABLE = "Not applicable"
SECTIONS = "importance abstract_setting introduction setting ethics definitions discussion declarations"
COST = {"cost": studies.SIMULATED["outcomes"]["cost"]}


@cache
def matched():
    return studies.on_simulated(unmeasured={"e_value": False}).results


def places(results, own_text=None, style="jama"):
    draft = compose(results, load_style(style), None, own_text)
    draft.main()
    draft.supplement([])
    return [
        {row.cells[0]: row.cells[2].replace("\u00a0", " ") for row in table.rows}
        for table in list(checklists(draft, []))[1:]
    ]


def test_the_items_have_their_published_numbers():
    strobe, propensity = places(matched())
    lettered = {1: "ab", 6: "ab", 12: "abcde", 13: "abc", 14: "abc", 16: "abc"}
    assert list(strobe) == [f"{n}{letter}" for n in range(1, 23) for letter in lettered.get(n, [""])]
    assert list(propensity) == ["1", "9", *map(str, range(12, 21)), "25.4", "28", "29", "30"]


def test_the_author_is_asked_only_for_what_is_not_written():
    strobe, _ = places(matched(), {"introduction": "Why."})
    assert strobe["2"] == "Introduction"
    assert strobe["20"] == "Author to supply: the discussion"
    strobe, propensity = places(matched(), dict.fromkeys(SECTIONS.split(), "A cohort study."))
    assert (strobe["8"], strobe["22"]) == (
        "Methods › Exposure and Outcomes",
        "Declarations; Author to confirm: that the funders and their role are given there",
    )
    assert [place for place in (*strobe.values(), *propensity.values()) if "Author to supply" in place] == []


def test_the_design_must_be_named_by_someone():
    untitled = matched().model_copy(update={"title": "Statins and Cost"})
    assert places(untitled, {"abstract_setting": "Leeds."})[0]["1a"].startswith("Author to supply")
    assert places(untitled, {"abstract_setting": "A cohort study in Leeds."})[0]["1a"] == "Abstract"
    assert (
        places(untitled.model_copy(update={"study_type": "retrospective cohort study"}))[0]["1a"]
        == "Abstract"
    )


def test_missing_data_and_further_analyses_are_listed_only_if_there_were_any():
    strobe, propensity = places(matched())
    assert {*(strobe[item] for item in ("12b", "12c", "12e", "14b", "17")), propensity["20"]} == {
        NOT_APPLICABLE
    }
    frame = studies.simulated()
    frame.loc[:9, "age"] = frame.loc[10:29, "cost"] = None
    changes = {"outcomes": COST, "subgroups": ["smoker"], "unmeasured": {"e_value": True}}
    strobe, propensity = places(studies.on_simulated(frame, **changes).results)
    assert {strobe[item].split(";")[0] for item in ("12b", "12d", "12e")} == {
        "Methods › Statistical Analysis"
    }
    assert propensity["20"] == "Methods › Study Population; Results › Cohort Characteristics"
    assert (
        strobe["14b"]
        == propensity["30"]
        == ("Results › Cohort Characteristics; Results › Cost; Table 2; Figure 1")
    )
    assert strobe["17"].startswith("Results › Subgroup Analyses; Results › Unmeasured Confounding")
    assert strobe["14c"] == "Author to supply: the length of follow-up"
    assert strobe["16c"] == NOT_APPLICABLE


@pytest.mark.parametrize(
    ("method", "applies"),
    [
        ("nearest", {"16", "25.4", "29"}),
        ("weighting", {"17", "29"}),
        ("stratification", {"18", "29"}),
        ("adjustment", set()),
    ],
)
def test_each_design_gets_its_own_items(method, applies):
    results = studies.on_simulated(outcomes=COST, design={"method": method}).results
    _, propensity = places(results)
    assert {
        item for item in ("16", "17", "18", "25.4", "29") if propensity[item] != NOT_APPLICABLE
    } == applies
    assert propensity["9"].startswith("Methods › ")


@pytest.mark.parametrize("style", ["jama", "lancet"])
def test_the_numbers_are_those_of_the_documents(style):
    draft = compose(matched(), load_style(style))
    figures = re.findall(r"\{#fig-(\S+)", draft.main())
    tables = re.findall(r"\{#tbl-([^}]+)", draft.supplement(checklists(draft, [])))
    strobe, propensity = places(matched(), style=style)
    assert strobe["15"].endswith(f"Figure {figures.index('survival-3') + 1}")
    assert propensity["13"].endswith(
        f"{'eTable ' if style == 'jama' else 'Table S'}{tables.index('score-model') + 1}"
    )
    assert tables[-2:] == ["strobe-checklist", "propensity-checklist"]


def test_a_longitudinal_cohort_gets_strobe_alone_and_a_trial_gets_nothing():
    cohort = repeated.on_cohort()
    (strobe,) = places(cohort)
    assert strobe["15"].startswith("Results › ")
    assert " Over Time; Table " in strobe["15"]
    assert strobe["6b"] == NOT_APPLICABLE
    randomized = cohort.longitudinal.model_copy(update={"randomized": True})
    assert places(cohort.model_copy(update={"longitudinal": randomized})) == []


def test_nothing_is_claimed_of_a_setting_or_a_category_that_was_not_read():
    results = studies.on_simulated(outcomes=COST, setting="Leeds.").results
    strobe, _ = places(results)
    assert all("Author to confirm" in strobe[item] for item in ("4", "5", "6a", "10", "13a", "13b", "14c"))
    assert all(strobe[item].startswith("Author to confirm") for item in ("12d", "16b"))


def test_a_value_missing_in_judging_eligibility_is_missing_data():
    frame = studies.simulated()
    frame["bmi"] = [None] * 20 + [25.0] * (len(frame) - 20)
    eligibility = [{"column": "bmi", "min": 18}]
    strobe, propensity = places(studies.on_simulated(frame, outcomes=COST, eligibility=eligibility).results)
    assert strobe["12c"] == propensity["20"] == "Methods › Study Population; Results › Cohort Characteristics"
    assert strobe["14b"].startswith("Results › Cohort Characteristics; Figure")


def test_what_falls_to_the_author_is_highlighted():
    draft = compose(matched(), load_style())
    draft.main()
    rows = [line for line in draft.supplement(checklists(draft, [])).splitlines() if line.startswith("| ")]
    asking = [row for row in rows if "Author to " in row]
    assert asking and all(row.endswith("]{.gap} |") for row in asking)
    assert not any(".gap" in row for row in rows if "A flow diagram" in row)


def test_every_anchor_and_every_item_has_its_words():
    words = word_lists(TEMPLATES / "en")
    keys = {*words, *(f"own.{part}" for part in FILES)}
    assert {f"guidelines.audit.items.{item}" for item in TITLES} <= keys
    for record in (matched(), repeated.on_cohort()):
        brief = compose(record, load_style()).page.brief
        for printed in (set(), keys):
            for entry in (entry for entries in guidelines(brief, printed).values() for entry in entries):
                assert [a for a in entry.anchors if not any(is_under(key, a) for key in keys)] == []
                assert {f"guidelines.needs.{need}" for need in (entry.supply, entry.confirm) if need} <= keys


def incomplete():
    frame = studies.simulated()
    frame.loc[:9, "age"] = frame.loc[10:29, "cost"] = None
    return frame


STUDIES = {
    "matched": matched,
    "repeated": repeated.on_cohort,
    "repeated and weighted": lambda: repeated.on_cohort(top={"design": {"method": "weighting"}}),
    "undescribed": lambda: repeated.btheb(top={"treatment": None}, fixed=["time"]),
    **{
        design["method"]: lambda design=design: (
            studies.on_simulated(incomplete(), outcomes=COST, design=design).results
        )
        for design in (
            *({"method": method} for method in ("weighting", "stratification", "adjustment")),
            *({"method": method, "bootstrap": 20} for method in ("standardization", "doubly_robust")),
        )
    },
}


@pytest.mark.parametrize("name", STUDIES)
def test_no_item_that_applies_is_left_without_a_place(name):
    for table in places(STUDIES[name](), dict.fromkeys(SECTIONS.split(), "Text.")):
        assert [item for item, where in table.items() if not where or "this item" in where] == []
