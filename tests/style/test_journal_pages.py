"""Whole papers in each style."""

import re
from functools import cache

import jinja2
import pypdfium2
import pytest
import studies

from reporter.audit import audit_file
from reporter.manuscript.compose import compose
from reporter.manuscript.templating import Templates
from reporter.style.journal import STYLES, load_style
from reporter.verbs.publish import Target, write_paper

LABEL = "Standardized Color No. 2.5 P value"
DESIGNS = {"nearest": "matching", "weighting": "weighting", "stratification": "stratification"}
DESIGNS |= dict.fromkeys(["adjustment", "standardization", "doubly_robust"], "outcome_model")


@cache
def results(method="nearest"):
    covariates = studies.SIMULATED["covariates"] | {"age": {"label": LABEL}}
    outcomes = studies.SIMULATED["outcomes"]
    if method != "adjustment":
        outcomes = outcomes | {"died": outcomes["died"] | {"times": [3]}}
    if method in ("standardization", "doubly_robust"):
        outcomes = {"cost": outcomes["cost"]}
    design = studies.as_in_r() if method == "nearest" else {"method": method}
    return studies.on_simulated(covariates=covariates, outcomes=outcomes, design=design).results


@cache
def paper(name, method="nearest"):
    return compose(results(method), load_style(name)).main().replace("\u00a0", " ").replace("\\", "")


@pytest.mark.parametrize(
    ("name", "sentence", "cell", "header", "heading"),
    [
        (
            "jama",
            "0.65; 95% CI, 0.50 to 0.83; *P* < .001",
            "0.65 (0.50 to 0.83)",
            "Stroke, No./total (%)",
            "Importance",
        ),
        (
            "nejm",
            "0.65; 95% CI, 0.50 to 0.83; P<0.001",
            "0.65 (0.50 to 0.83)",
            "Stroke, no./total (%)",
            "Background",
        ),
        (
            "lancet",
            "for death 0·65; 95% CI 0·50–0·83; p=0·0008",
            "0·65 (0·50–0·83)",
            "Stroke, n/total (%)",
            "Findings",
        ),
        (
            "apa",
            "= 0.65; 95% CI [0.50, 0.83]; *p* < .001",
            "0.65 [0.50, 0.83]",
            "Ratio [95% CI]",
            "Method",
        ),
    ],
)
def test_text_and_tables_follow_the_style(name, sentence, cell, header, heading):
    for expected in (sentence, f" {cell} |", header, f"**{heading}:**"):
        assert expected in paper(name)


@pytest.mark.parametrize("method", DESIGNS)
def test_nothing_of_the_default_style_is_left_but_labels_are_as_typed(method):
    text = paper("lancet", method)
    assert LABEL in text
    text = re.sub(r"width=[\d.]+in", "", text.replace(LABEL, ""))
    text = re.sub(r"@\w+", "", text)
    assert (
        re.findall(r"\d\.\d|\bP\b|No\.|\w+[iy]z(?:e[ds]?|ation|ing)\b(?<!size)(?<!sizes)|neighbor", text)
        == []
    )
    assert "## Study population" in text
    assert "Study flow diagram" in text


def test_typed_intervals_take_the_brackets_of_their_header():
    assert re.search(r"Survival at 3 years, % \[95% CI\][ |]+[\d.]+ \[[\d.]+, [\d.]+\]", paper("apa"))


def test_keys_and_keywords_are_not_respelled(tmp_path):
    (tmp_path / "en/words").mkdir(parents=True)
    (tmp_path / "en/words/own.yaml").write_text(
        """color: '{% if modeled == "standardized" %}Modeled {{ x["color"] }} neighbor{% endif %}'"""
    )
    said = Templates("en", "uk", tmp_path).say("color", modeled="standardized", x={"color": "color"})
    assert said == "Modelled color neighbour"


def test_the_word_list_covers_every_template():
    """Nothing between quotes inside an expression is respelled, so no prose there may need it."""
    templates, prose = Templates("en", "uk", None), []
    for key, source in templates.words.items():
        for _, kind, value in jinja2.Environment().lex(source) if key != "proper_nouns" else ():
            if kind == "data":
                prose.append(templates.grammar.spelled(value, "uk"))
            elif kind == "string" and " " in value:
                prose.append(value)
    american = r"\b\w{3,}[iy]z(?:e[ds]?|ations?|ing)\b|\b\w+(?:del|bel)(?:ed|ing)\b|\bcenter\w*"
    assert set(re.findall(american, " ".join(prose))) == set()


def test_a_style_file_is_text_on_the_page():
    abstract = {"{{ 7*7 }} <b>": ["objective", "design", "exposure", "outcomes", "results", "conclusions"]}
    style = load_style(overrides={"abstract": abstract, "numbers": {"interval": "*CI* @x {low} to {high}"}})
    text = compose(results(), style).main()
    assert r"\*CI\* \@x 0.50 to 0.83" in text
    assert r"7\*7" in text
    assert "<b>" not in text


@pytest.mark.parametrize("method", DESIGNS)
@pytest.mark.parametrize("name", [name for name in STYLES if name != "jama"])
def test_the_audit_is_complete_in_every_style(tmp_path, name, method):
    path = tmp_path / "paper.qmd"
    path.write_text(compose(results(method), load_style(name)).main(), encoding="utf-8")
    audit = audit_file(path).to_dict()
    assert (audit["design"], audit["complete"], audit["number_checks"]) == (DESIGNS[method], True, [])


@pytest.mark.usefixtures("blank_figures")
def test_the_documents_number_the_supplement_as_the_text_does(tmp_path):
    write_paper(
        compose(results(), load_style("lancet")), Target(tmp_path, ["pdf"], "builtin", lambda _: None)
    )
    main, supplement = (
        " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split())
        for document in (
            pypdfium2.PdfDocument(tmp_path / f"{stem}.pdf") for stem in ("manuscript", "supplement")
        )
    )
    assert "by logistic regression (Table S1 in the Supplement)" in main
    assert "Table S1. Coefficients of the propensity score model" in supplement
    assert "Biometrika 1983; 70: 41–55." in main
    assert "Stat Med 2009" in main
    audit = audit_file(tmp_path / "manuscript.pdf").to_dict()
    assert (audit["complete"], audit["number_checks"]) == (True, [])
