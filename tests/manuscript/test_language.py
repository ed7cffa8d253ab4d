"""The word lists say, and decide nothing; and no English comes from anywhere else."""

import re
import shutil

import jinja2
import numpy as np
import pytest
import repeated
import yaml
from jinja2 import nodes
from matplotlib.text import Text
from studies import run, simulated

from reporter.manuscript.compose import compose
from reporter.manuscript.exhibits import Figure
from reporter.manuscript.guidelines import checklists
from reporter.manuscript.language import unmarked
from reporter.manuscript.templating import SELECT, word_lists
from reporter.masking import shareable
from reporter.style import resources
from reporter.style.figures import figure_style
from reporter.style.journal import load_style

WORDS = word_lists(resources.TEMPLATES / "en")
CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхижклмнопщрстувшъызАБЦДЕФГХИЖКЛМНОПЩРСТУВШЪЫЗ",
)
# A grammar with nothing of English in it. Every label is of no special form.
GRAMMAR = """
def _same(text, *_): return text
def _none(*_): return None
def _false(*_): return False
tag = spelled = singular = capitalized = title_case = lowered = ordinal = sentence = timeless = event_of = _same
continued = without_article = elided = reworded = fitted = _same
as_criterion = graded_thing = predicates = _same
gerund = as_adjective = received = role = sex = scale = threshold = counted_thing = many_clusters = implied_unit = _none
is_plural = ends_in_clause = is_death = is_gain = is_harm = names_date = names_design = _false
explains_itself = names_places = is_average = is_absence = involves_death = _false
is_graded = is_given = of_another = names_adults = is_rate = lacks_period = names_trial = has_earlier_controls = _false
kind_of_people = _none
reads_as_words = names_alternatives = is_being = is_innate = names_grade = _false
lacking = counted_from = _none
selects = with_and_without = is_cross_sectional = is_plain_level = names_itself = names_treated = _false
def form(label, unit): return "other"
def without_unit(label): return label, None
as_noun = without_unit
def series(items, either=False): return " & ".join(items)
def listed(items, commas=False): return "; ".join(items)
def aside(text): return f" ({text})"
def joined(sentences): return " ".join(sentences)
def count_words(text): return len(text.split())
"""
# Names that are the same in any language, and Markdown's own.
NOT_ENGLISH = re.compile(
    r"(?<=\d)[a-e]\b|reporter|Python|NumPy|SciPy|\[?@[\w-]+|\{[^{}]*\}|\(figures/[\w-]+\)|&emsp;|^(title|subtitle|crossref):.*",
    re.M,
)


def translated(key, source):
    """Its own text, and the strings that it prints; not the keys that it looks up."""
    if key.endswith(f".{SELECT}"):
        return source
    tokens, parts, calls = list(jinja2.Environment(keep_trailing_newline=True).lex(source)), [], []
    in_block = False
    for index, (_, kind, value) in enumerate(tokens):
        if kind == "operator" and value in "([":
            calls.append(tokens[index - 1][2])
        elif kind == "operator" and value in ")]":
            calls.pop()
        in_block = kind == "block_begin" or (in_block and kind != "block_end")
        printed = kind == "string" and not in_block and calls[-1:] in ([], ["plural"], ["join"])
        parts.append(value.translate(CYRILLIC) if kind == "data" or printed else value)
    return "".join(parts)


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    shutil.copytree(resources.TEMPLATES / "references", folder / "references")
    (folder / "xx" / "words").mkdir(parents=True)
    (folder / "xx" / "grammar.py").write_text(GRAMMAR, encoding="utf-8")
    words = {key: translated(key, source) for key, source in WORDS.items()}
    (folder / "xx" / "words" / "all.yaml").write_text(
        yaml.safe_dump(words, allow_unicode=True), encoding="utf-8"
    )
    jama = load_style()
    numbers = jama.numbers.model_copy(
        update={"interval": "{low} : {high}", "cell_interval": "({low}–{high})", "p_symbol": "П"}
    )
    abstract = {heading.translate(CYRILLIC): parts for heading, parts in jama.abstract.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(resources, "TEMPLATES", folder)
        yield jama.model_copy(update={"language": "xx", "numbers": numbers, "abstract": abstract})


STUDY = {
    "title": "Я",
    "people": "люди",
    "treatment": {"column": "drug", "label": "ю", "treated_name": "юя", "control_name": "эя"},
    "covariates": {
        "age": {"label": "Ё", "unit": "ь"},
        "marker": {"label": "Ч"},
        "smoker": {"label": "Ю"},
        "stage": {"label": "Й", "levels": {"I": "я", "II": "яя", "III": "яяя"}},
    },
    "rationale": {"basis": "clinical_knowledge"},
    "eligibility": [{"column": "age", "min": 40}],
}
COST, STROKE = {"cost": {"type": "continuous", "label": "ЯЧ"}}, {"stroke": {"type": "binary", "label": "ЯЮ"}}
DIED = {"died": {"type": "survival", "label": "ЯЙ", "time": "years", "unit": "ьь", "times": [3]}}
VARIANT = [{"label": "ЯЯ", "design": {"method": "weighting"}}]
STUDIES = {
    "pairs": {"outcomes": DIED | COST | STROKE, "subgroups": ["smoker", "stage"], "sensitivity": VARIANT},
    "masked": {"outcomes": STROKE | DIED, "design": {"method": "stratification"}, "min_cell": 5},
    "imputed": {"outcomes": COST, "design": {"ratio": 2}, "missing_covariates": "impute", "imputations": 2},
    "g": {"outcomes": STROKE, "design": {"method": "standardization", "bootstrap": {"replicates": 30}}},
    "bayesian": {
        "outcomes": COST,
        "design": {"method": "weighting"},
        "bayesian": {"draws": 300, "warmup": 100},
    },
}


def record(name):
    if name == "longitudinal":
        section = {"outcome": {"column": "pain", "label": "ЯЧ"}, "subject": "id"}
        section["time"] = {"column": "month", "label": "ЧЧ", "unit": "ьь"}
        return repeated.run(STUDY | {"longitudinal": section}, repeated.cohort(120, lost=0.1))
    frame = simulated(400)
    frame.loc[::25, "marker"] = np.nan
    results = run(STUDY | STUDIES[name], frame).results
    return shareable(results.model_copy(update={"min_cell": STUDIES[name].get("min_cell")}))


@pytest.mark.parametrize("name", [*STUDIES, "longitudinal"])
def test_a_made_up_language_needs_no_change_elsewhere(name, made_up):
    draft = compose(record(name), made_up)
    pages = [draft.main(), draft.supplement(checklists(draft, []))]
    with figure_style():
        for figure in (e for e in draft.exhibits.values() if isinstance(e, Figure)):
            pages += [text.get_text() for text in figure.draw().findobj(Text)]
    left = unmarked(NOT_ENGLISH.sub("", "\n".join(pages)).replace("# ", ""))
    assert not set(re.findall(r"[A-Za-z]+", left))


@pytest.fixture(scope="module")
def parsed():
    parse = jinja2.Environment().parse
    return {key: parse(source) for key, source in WORDS.items() if "{" in source}


@pytest.mark.parametrize("kind", [nodes.Macro, nodes.For, nodes.Assign, nodes.AssignBlock, nodes.Compare])
def test_the_word_lists_decide_nothing(kind, parsed):
    """An entry may ask whether a slot is filled, and no more."""
    deciding = {key for key, tree in parsed.items() if tree.find(kind)}
    assert {
        key for key in deciding if not key.startswith(("summary.", "title_page"))
    } == set()  # no part of the paper's text


def test_no_whole_template_files_are_left():
    assert not list(resources.TEMPLATES.rglob("*.j2"))
