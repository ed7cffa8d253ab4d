"""Which tables and figures a record gets, and where they go."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from reporter.errors import StudyError, did_you_mean
from reporter.findings import paper, sampling
from reporter.findings.displays import in_main_text
from reporter.manuscript.balance_figures import balance_figures
from reporter.manuscript.balance_tables import balance_tables
from reporter.manuscript.definitions import definitions_table, offer_definitions
from reporter.manuscript.design_tables import design_tables
from reporter.manuscript.draft import Draft, own_texts
from reporter.manuscript.editing import entries_of
from reporter.manuscript.exhibits import Figure, Table
from reporter.manuscript.flow_diagram import flow_diagram
from reporter.manuscript.longitudinal import longitudinal_exhibits
from reporter.manuscript.notes import threshold_note
from reporter.manuscript.outcome_figures import outcome_figures
from reporter.manuscript.outcome_table import outcome_tables
from reporter.manuscript.own_exhibits import own_exhibits
from reporter.manuscript.page import Page
from reporter.manuscript.quotes import quotes
from reporter.manuscript.study_page import StudyPage
from reporter.record.longitudinal import AnyLongitudinal, AnyResults
from reporter.record.results import Results
from reporter.style.journal import Style


def compose(
    results: AnyResults,
    style: Style,
    overrides: Path | None = None,
    own_text: Mapping[str, str] | None = None,
) -> Draft:
    """`own_text` stands in for the author's text that the record carries."""
    if own_text:
        results = results.model_copy(
            update={"submission": results.submission.model_copy(update={"text": own_text})}
        )
    page = page_of(results, style, overrides)
    if isinstance(results, AnyLongitudinal):
        exhibits = [*longitudinal_exhibits(page), *definitions_table(page)]
    else:
        assert isinstance(page, StudyPage)
        exhibits = list(_exhibits(page))
    texts = [*own_texts(page).values(), *entries_of(page)[1].values()]
    ours = [name for exhibit in exhibits for name in (exhibit.id, *exhibit.panels)]
    own = list(own_exhibits(texts, results.submission.pictures, ours, lambda: quotes(page).values))
    return Draft(page, _placed(page, exhibits, [one.exhibit for one in own]), paper.manuscript, own)


def page_of(results: AnyResults, style: Style, overrides: Path | None = None) -> Page:
    page = (
        StudyPage(results, style, overrides)
        if isinstance(results, Results)
        else Page(results, style, overrides)
    )
    offer_definitions(page)
    return page


def compose_design(results: Results, style: Style, overrides: Path | None = None) -> Draft:
    """For a design without outcomes: one document, with every table and figure in it."""
    page = page_of(results, style, overrides)
    assert isinstance(page, StudyPage)
    return Draft(
        page, (replace(exhibit, supplement=False) for exhibit in _exhibits(page)), paper.design_report
    )


def _exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    for one in _plain_exhibits(page):
        near = threshold_note(page, one) if isinstance(one, Table) else []
        yield replace(one, notes=[*one.notes, *near, *sampling.note(page.results, one.id)])


def _plain_exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    yield from balance_tables(page)
    yield from design_tables(page)
    yield from definitions_table(page)
    yield flow_diagram(page)
    yield from balance_figures(page)
    if page.results.outcomes:
        yield from outcome_tables(page)
        yield from outcome_figures(page)
    for entry, _ in page.results.optional:
        yield from entry.function("manuscript", "exhibits")(page)


def _placed(page: Page, exhibits: list[Table | Figure], own: list[Table | Figure]) -> list[Table | Figure]:
    """The author's own take the place of none of ours, unless the study file lists them."""
    chosen, names = page.record.submission, [exhibit.id for exhibit in (*exhibits, *own)]
    for key, listed in (("main", chosen.main), ("supplement", chosen.supplement)):
        for name in (name for name in listed if name not in names):
            raise StudyError(
                f"manuscript.{key}: this paper has no table or figure {name}.{did_you_mean(name, names)} "
                f"It has {', '.join(names)}."
            )
    main = in_main_text(page.brief, [exhibit.id for exhibit in exhibits if not exhibit.supplement])
    main |= {exhibit.id for exhibit in own if not exhibit.supplement and exhibit.id not in chosen.supplement}
    return [replace(exhibit, supplement=exhibit.id not in main) for exhibit in (*exhibits, *own)]
