"""The columns as the study means them, where the file's own types and units say something else."""

from dataclasses import replace

from reporter.data.cells import Cells
from reporter.data.columns import Columns
from reporter.data.declared import Place, places
from reporter.data.spreadsheet_dates import ranges_as_dates
from reporter.data.text import fold
from reporter.data.units import as_proportion, in_unit
from reporter.doubts import Finding
from reporter.errors import DoubtfulData, StudyError
from reporter.study.longitudinal import AnyStudy, LongitudinalStudy
from reporter.study.outcomes import Outcome
from reporter.study.variables import Column, Covariate


def as_meant(columns: Columns, study: AnyStudy) -> Columns:
    """Lengths of time come in the study's unit. Raises with all that is in doubt."""
    described, file_format = _with_units(study), columns.source.format
    found = {
        name: _as_meant(cells, described.get(fold(name), []), file_format)
        for name, cells in columns.cells.items()
    }
    if findings := [each for each in found.values() if isinstance(each, Finding)]:
        raise DoubtfulData(findings)
    cells = {name: each for name, each in found.items() if isinstance(each, Cells)}
    if study.score.column and study.score.column in cells:
        cells[study.score.column] = as_proportion(cells[study.score.column])
    return replace(columns, cells=cells)


def _as_meant(cells: Cells, said: list[Place], file_format: str) -> Cells | Finding:
    said = said or [Place(("columns", cells.name), Column())]
    known = cells.declaring_missing(code for place in said for code in place.settings.missing)
    first, *others = [place for place in said if place.settings.unit] or said
    for other in others if cells.unit else ():
        if other.settings.unit != first.settings.unit:
            raise StudyError(
                f"{'.'.join(first.path)} gives column {cells.name} in {first.settings.unit}, and "
                f"{'.'.join(other.path)} in {other.settings.unit}. Give both one unit."
            )
    for place in said:
        settings = place.settings
        if isinstance(settings, Covariate) and settings.type != "continuous" and cells.unit is None:
            dates = ranges_as_dates(known, place.path, workbook=file_format in ("xls", "xlsx"))
            # A bare list of levels settles nothing, since init writes one.
            settled = {*settings.real, *(value for value, label in settings.levels.items() if value != label)}
            if dates and not settled.issuperset(dates.values):
                return dates
    found = in_unit(known, first.settings.unit, first.path, file_format)
    return found if isinstance(found, Finding) or cells.unit else cells


def _with_units(study: AnyStudy) -> dict[str, list[Place]]:
    """As `places`, but the unit of an outcome with a follow-up time goes to the column of that time."""
    found = {
        name: [place for place in said if not (isinstance(place.settings, Outcome) and place.settings.time)]
        for name, said in places(study).items()
    }
    if isinstance(study, LongitudinalStudy):
        time = study.longitudinal.time
        times = [(time.column, Place(("longitudinal", "time"), Column(unit=time.unit)))]
    else:
        times = [
            (outcome.time, Place(("outcomes", name), Column(unit=outcome.unit)))
            for name, outcome in study.outcomes.items()
            if isinstance(outcome.time, str)
        ]
    for name, place in times:
        found.setdefault(fold(name), []).insert(0, place)
    return found
