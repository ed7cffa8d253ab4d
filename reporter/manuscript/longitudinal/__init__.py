"""The page, tables and figures of a longitudinal study."""

from collections.abc import Iterator

from reporter.manuscript.balance_figures import balance_figures
from reporter.manuscript.balance_tables import balance_tables
from reporter.manuscript.design_tables import design_tables
from reporter.manuscript.exhibits import Figure, Table
from reporter.manuscript.flow_diagram import flow_diagram
from reporter.manuscript.longitudinal import figures, tables
from reporter.manuscript.longitudinal.course import Course
from reporter.manuscript.page import Page
from reporter.manuscript.study_page import StudyPage


def longitudinal_exhibits(page: Page) -> Iterator[Table | Figure]:
    course = Course(page)
    page.templates.offer(*course.helpers())
    if isinstance(page, StudyPage):
        yield from balance_tables(page)
        yield from design_tables(page)
        yield flow_diagram(page)
        yield from balance_figures(page)
    else:
        yield from tables.baseline(course)
        yield figures.flow(course)
    yield from tables.model_tables(course)
    yield from figures.model_figures(course)
