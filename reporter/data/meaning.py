"""The columns as the study means them, where the file's own types and units say something else."""

from collections.abc import Iterator
from dataclasses import replace

from reporter.data.columns import Columns
from reporter.data.spreadsheet_dates import ranges_as_dates
from reporter.data.units import as_proportion, in_unit
from reporter.errors import DoubtfulData, StudyError
from reporter.finding import Finding
from reporter.study.model import Study
from reporter.study.variables import Column


def as_meant(study: Study, columns: Columns) -> Columns:
    """Lengths of time come in the study's unit. Raises with all that is in doubt."""
    cells, findings, file_format = dict(columns.cells), list[Finding](), columns.source.format
    stated: dict[str, tuple[str | None, tuple[str, ...]]] = {}
    for name, settings, path in _described(study):
        if name not in cells or (name in stated and not settings.unit):
            continue
        unit, first = stated.get(name, (None, path))
        if unit and unit != settings.unit and cells[name].unit:
            raise StudyError(
                f"{'.'.join(first)} gives column {name} in {unit}, and {'.'.join(path)} in {settings.unit}. "
                "Give both one unit."
            )
        stated[name] = settings.unit, path
        cells[name] = cells[name].declaring_missing(settings.missing if cells[name].unit else [])
    for name, (unit, path) in stated.items():
        found = in_unit(cells[name], unit, path, file_format)
        if isinstance(found, Finding):
            findings.append(found)
        else:
            cells[name] = found
    for name, covariate in study.covariates.items():
        if name in cells and not covariate.levels and covariate.type != "continuous":
            known = cells[name].declaring_missing(covariate.missing)
            dates = ranges_as_dates(known, ("covariates", name), workbook=file_format in ("xls", "xlsx"))
            findings += [dates] if dates else []
    if findings:
        raise DoubtfulData(findings)
    if study.score.column and study.score.column in cells:
        cells[study.score.column] = as_proportion(cells[study.score.column])
    return replace(columns, cells=cells)


def _described(study: Study) -> Iterator[tuple[str, Column, tuple[str, ...]]]:
    for name, settings in study.columns.items():
        yield name, settings, ("columns", name)
    for name, covariate in study.covariates.items():
        yield name, covariate, ("covariates", name)
    for name, outcome in study.outcomes.items():
        if outcome.time is None:
            yield outcome.column or name, outcome, ("outcomes", name)
        elif isinstance(outcome.time, str):  # the unit is that of the time, and the codes are not
            yield outcome.time, Column(unit=outcome.unit), ("outcomes", name)
