"""The tables of the latent-variable model: the groups' means, and each scale's loadings."""

from collections.abc import Iterator

from reporter.findings import latent as found
from reporter.findings.marginal_effects import table_id
from reporter.findings.statements import say
from reporter.manuscript.bounded import cell
from reporter.manuscript.draft import Draft
from reporter.manuscript.exhibits import Column, Row, Table
from reporter.manuscript.notes import noted
from reporter.manuscript.study_page import StudyPage
from reporter.manuscript.summary import Section, brief
from reporter.record.further import Bounded
from reporter.record.latent import LatentScale


def exhibits(page: StudyPage) -> Iterator[Table]:
    scales = found.facts(page.results).scales
    page.templates.offer({}, {"in_sds": lambda one: page.numbers.estimate(one.estimate, one.ci, 2, 0)})
    keys = ("group", "n", "mean", "sd", "difference", "standardized")
    columns = [Column(page.say(f"latent.table.{key}")) for key in keys]
    rows = [row for scale in scales for row in _groups(page, scale)]
    table = Table(
        id="latent", words="latent.table", columns=columns, rows=rows, supplement=True, upright=True
    )
    yield noted(page, table, [say("latent.table.meaning")], ["cri"])
    yield from (_loadings(page, scale) for scale in scales)


def summary(draft: Draft) -> Iterator[Section]:
    return brief(draft, "latent", lambda _: [0, -2, -1])


def _groups(page: StudyPage, scale: LatentScale) -> Iterator[Row]:
    outcome, effects = page.outcome(scale.outcome), page.results.estimates(scale.outcome, "latent")
    digits = page.digits(outcome)
    yield Row([page.say("definitions.variable", name=page.heading(outcome), unit=outcome.unit)], bold=True)
    for arm in page.arms:
        cells = [
            page.group_heading(arm),
            page.numbers.count(scale.n[arm]),
            cell(page, scale.means[arm], digits),
        ]
        cells.append(page.numbers.fixed(scale.sds[arm], digits))
        if arm:
            cells += [
                page.cell(page.effect(effects[arm - 1])),
                _in_sds(page, scale.contrasts[arm - 1].standardized),
            ]
        else:
            cells += [page.say("regress.reference", null=0)] * 2
        yield Row(cells, indent=1)


def _in_sds(page: StudyPage, one: Bounded) -> str:
    assert one.ci
    return page.cell(page.numbers.estimate(one.estimate, one.ci, 2, 0))


def _loadings(page: StudyPage, scale: LatentScale) -> Table:
    slots, rows = found.slots(page.results, scale), []
    columns = [Column(page.say(f"latent.items.{key}")) for key in ("item", "missing", "loading")]
    for arm in page.compared:
        span = page.capitalized(page.say("latent.items.difference", arm=arm))
        columns += [Column(page.say(f"latent.items.{key}"), span) for key in ("observed", "implied")]
    for named, item in zip(slots["scale"].items, scale.items, strict=True):
        label = page.say(
            "latent.items.name", name=page.heading(named), turned=named in slots["scale"].reverse
        )
        gaps = [
            page.numbers.fixed(x, 2) for pair in zip(item.observed, item.implied, strict=True) for x in pair
        ]
        rows.append(Row([label, page.numbers.count(item.missing), cell(page, item.loading, 2), *gaps]))
    name = table_id(page.results, "loadings", scale.outcome)
    table = Table(id=name, words="latent.items", slots=slots, columns=columns, rows=rows, supplement=True)
    return noted(page, table, [say("latent.items.meaning", **slots)], ["cri"])
