"""Every valid combination in the table of methods gives a clean text that audits complete."""

import re
from itertools import cycle, product

import pytest
from manuscript.grid import OUTCOMES, assert_complete, study_for
from studies import on_simulated, section, simulated, text
from subsets import by_default

from reporter import methods
from reporter.audit import audit_file
from reporter.errors import StudyError
from reporter.findings.paper import manuscript
from reporter.findings.statements import Mark
from reporter.manuscript.compose import compose, page_of
from reporter.manuscript.draft import Draft
from reporter.style.journal import load_style

DESIGNS = [
    *({"method": method} for method in methods.DESIGNS),
    {"ratio": 3},
    {"order": "largest", "bias_correction": True},
    {"replace": True},
    {"distance": "mahalanobis"},
    {"method": "optimal", "ratio": 2, "caliper": 0.2},
    {"method": "full", "distance": "mahalanobis"},
    {"method": "weighting", "estimand": "att"},
    {"method": "weighting", "estimand": "ato"},
]
UNCLEAN = re.compile(r"\b(nan|inf|None)\b|\{\{|\{%|  +\w|\w [,;]|[,;.] ?[,;]|\.\.|\( | \)|\(\)|\b(\w+) \2\b")
STYLES = {name: load_style(name) for name in ("jama", "nejm", "lancet", "apa")}
FOR_THE_AUTHOR = 45


def words(markdown):
    """Without the requests to the author."""
    plain = re.sub(r"\[\\\[.*?\\\]\]\{\.gap\}|^:::.*", "", markdown, flags=re.M)
    return sum(bool(re.search(r"\w", word)) for word in plain.split())


def assert_within_words(page, limits):
    assert 0 < words(section(page, "Abstract")) <= limits.abstract - FOR_THE_AUTHOR
    if limits.key_points:
        assert 0 < words(section(page, "Key Points")) <= limits.key_points


def assert_few_displays_and_all_cited(page, limits):
    shown = re.findall(r"\{#((?:tbl|fig)-[\w-]+)", page)
    assert 0 < len(shown) <= (limits.displays or len(shown))
    running = re.sub(r"(?ms)^::: \{\.note\}.*?^:::$", "", page)
    assert set(shown) == set(re.findall(r"@((?:tbl|fig)-[\w-]*\w)", running))


def front(results, style):
    """The Key Points and the abstract, which need no tables. Those of an optional analysis bring its filters."""
    page = page_of(results, style)
    exhibits = [e for entry, _ in results.optional for e in entry.function("manuscript", "exhibits")(page)]
    draft = Draft(page, exhibits, manuscript)
    items = draft.paper.main
    return "\n" + "\n\n".join(b.text for b in draft.prose.blocks(items[: items.index(Mark("page_break"))]))


def assert_clean_and_complete(results, folder, styles=STYLES):
    page = text(results)
    assert_few_displays_and_all_cited(page, STYLES["jama"].limits)
    for name in styles:
        assert_within_words(page if name == "jama" else front(results, STYLES[name]), STYLES[name].limits)
    for line in page.splitlines():
        assert line.startswith(("|", ":::")) or not UNCLEAN.search(line), line
    (folder / "manuscript.qmd").write_text(page, encoding="utf-8")
    assert_complete(folder / "manuscript.qmd", results)


@pytest.mark.parametrize("design", DESIGNS, ids=str)
def test_every_estimator_of_every_design(design, tmp_path, request):
    study = study_for(design, every_estimator=True)
    if design.get("distance") == "mahalanobis":
        study = study_for(design)
    results = on_simulated(**study).results
    for outcome in results.outcomes:
        assert {e.method for e in results.estimates(outcome.name)} >= {
            m for m in outcome.methods if methods.ESTIMATORS[m].leads
        }
    assert_clean_and_complete(results, tmp_path)
    others = list(STYLES.values())[1:]
    in_turn = [others[DESIGNS.index(design) % len(others)]]
    for style in others if request.config.getoption("thorough") else in_turn:
        assert_few_displays_and_all_cited(compose(results, style).main(), style.limits)


SCORED = [name for name, design in methods.DESIGNS.items() if design.uses_score]
# Tied and extreme scores meet the designs that they try most. Three groups are mostly refused, which is quick.
PAIRED = [
    ("nearest", "tree"),
    ("nearest", "logistic"),
    ("optimal", "discriminant"),
    ("full", "neural_network"),
    ("weighting", "forest"),
    ("stratification", "tree"),
    ("stratification", "firth"),
    ("adjustment", "gam"),
    ("standardization", "probit"),
    ("doubly_robust", "boosting"),
    ("doubly_robust", "supplied"),
    *product(SCORED, ["multinomial"]),
]
# A score that is added later is tried under every design.
PAIRED += product(SCORED, [model for model in methods.SCORE_MODELS if model not in {m for _, m in PAIRED}])


@pytest.mark.parametrize(("method", "model"), by_default(product(SCORED, methods.SCORE_MODELS), PAIRED))
def test_every_score_under_every_design(method, model, tmp_path):
    study = study_for({"method": method}, model)
    triplets = methods.DESIGNS[method].shape == "triplets"
    if (model == "multinomial") != triplets and method != "weighting":
        with pytest.raises(StudyError, match=r"needs exactly three|three or more groups need"):
            on_simulated(simulated(400), **study)
        return
    results = on_simulated(simulated(400), **study).results
    assert all(map(results.headlines, results.outcomes))
    assert_clean_and_complete(results, tmp_path, STYLES if model == "logistic" else ["jama"])


# The designs take the outcomes in turn; every refusal is kept.
ALONE = [
    *zip(DESIGNS, cycle(OUTCOMES)),
    *((d, name) for d, name in product(DESIGNS, OUTCOMES) if name not in study_for(d)["outcomes"]),
]


@pytest.mark.parametrize(("design", "name"), by_default(product(DESIGNS, OUTCOMES), ALONE), ids=str)
def test_each_type_of_outcome_alone(design, name, tmp_path):
    study = study_for(design)
    if name not in study["outcomes"]:
        with pytest.raises(StudyError, match="cannot analyze"):
            on_simulated(**study | {"outcomes": {name: OUTCOMES[name]}})
        return
    assert_clean_and_complete(
        on_simulated(**study | {"outcomes": {name: study["outcomes"][name]}}).results, tmp_path
    )


DELETIONS = {
    "1a": r"On clinical grounds, we selected [^.]*\.",
    "1b": r"We estimated each patient’s propensity score[^.]*\.|eTable",
    "2a": r"by greedy nearest-neighbor matching|taking the closest remaining pair first,",
    "2b": r"without replacement",
    "2c": r"within a caliper of .*?score",
    "2d": r"1:1|, (giving|yielding) \d+ pairs",
    "3": r"(?m)^.*([Ss]tandardized|SMD|[Vv]ariance ratio).*$",
    "4": r"(?m)^In analyses that accounted for the matching.*$|account for the matching",
}


@pytest.mark.parametrize("item", DELETIONS)
def test_deleting_what_reports_an_item_makes_it_missing(item, tmp_path):
    page = text(on_simulated(outcomes={"cost": OUTCOMES["cost"]}).results)
    (tmp_path / "cut.qmd").write_text(re.sub(DELETIONS[item], "", page), encoding="utf-8")
    assert audit_file(tmp_path / "cut.qmd").missing == [item]


@pytest.mark.parametrize("method", ["weighting", "stratification"])
def test_deleting_the_variance_after_weighting_or_stratification(method, tmp_path):
    page = text(on_simulated(design={"method": method}).results)
    cut = re.sub(
        r"(?m)^(In analyses that accounted for the|We estimated the weighted).*$|account for the \w+",
        "",
        page,
    )
    (tmp_path / "cut.qmd").write_text(cut, encoding="utf-8")
    assert audit_file(tmp_path / "cut.qmd").missing == ["4"]
