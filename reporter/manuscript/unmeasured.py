"""E-values as they are printed, and the table of Rosenbaum bounds."""

from collections.abc import Iterator
from functools import partial

from reporter.findings.unmeasured import LARGEST_STRENGTH, bounds_note
from reporter.manuscript.exhibits import Column, Figure, Row, Table
from reporter.manuscript.quotes import Named, effect_name
from reporter.manuscript.study_page import StudyPage
from reporter.record.robustness import RosenbaumBounds
from reporter.style.numbers import digits_clear_of


def exhibits(page: StudyPage) -> Iterator[Table | Figure]:
    facts = page.results.unmeasured
    assert facts is not None
    page.templates.offer({}, {"strength": partial(_strength, page)})
    if facts.rosenbaum and facts.rosenbaum.bounds:
        yield _bounds_table(page, facts.rosenbaum)


def quotes(page: StudyPage) -> Named:
    assert page.results.unmeasured is not None
    for e_value in page.results.unmeasured.e_values:
        name = f"{effect_name(e_value.effect, page.results)}.e_value"
        yield name, page.numbers.fixed(e_value.estimate, 2)
        yield f"{name}.limit", page.numbers.fixed(e_value.interval, 2)


def _strength(page: StudyPage, value: float) -> str:
    """An E-value or a Γ. Only one that is 1 prints as 1."""
    if value > LARGEST_STRENGTH:
        return page.say("unmeasured.more_than", limit=LARGEST_STRENGTH)
    return page.numbers.count(1) if value == 1 else page.numbers.fixed(value, digits_clear_of(value, 2, 1))


def _bounds_table(page: StudyPage, facts: RosenbaumBounds) -> Table:
    say, numbers = page.say, page.numbers
    group = say("unmeasured.bounds.header.bounds")
    columns = [Column(say("unmeasured.bounds.header.gamma"))]
    columns += [Column(say(f"unmeasured.bounds.header.{side}"), group) for side in ("lower", "upper")]
    rows = [
        Row([numbers.fixed(b.gamma, 2), numbers.p(b.p_lower), numbers.p(b.p_upper)]) for b in facts.bounds
    ]
    return Table(
        id="rosenbaum",
        words="unmeasured.bounds",
        supplement=True,
        columns=columns,
        rows=rows,
        slots={"o": page.results.by_role[0]},
        notes=list(bounds_note(page.results, facts)),
    )
