"""The rules that need only one column."""

from reporter.data.check import blanks, categories, codes, dates, private, spellings, strays
from reporter.data.check.use import Use
from reporter.data.cohort import Ints
from reporter.data.derive.values import DerivedCells
from reporter.doubts import Finding
from reporter.study.variables import DataFile


def of_reading(use: Use, data: DataFile) -> list[Finding]:
    """How the cells are to be read. This decides who meets a criterion, so it is asked of all who reach it."""
    if isinstance(use.cells, DerivedCells):  # its sources are checked
        return []
    if units := list(strays.units_in_cells(use)):
        return units + list(strays.beside_units(use, units[0]))
    ticks = list(blanks.tick_box(use))
    return [
        *strays.text_among_numbers(use),
        *strays.no_value_as_level(use),
        *codes.overreaching_codes(use, data.missing),
        *spellings.wrongly_joined(use),
        *(ticks or spellings.wrongly_split(use)),
    ]


def of_column(use: Use, data: DataFile, arm: Ints | None = None) -> list[Finding]:
    """Every rule. `arm` is each row's treatment group."""
    found = of_reading(use, data)
    if not any(each.kind == "unit_in_cell" for each in found):
        asked = {value for each in found for value in each.values}
        found += [each for each in private.private_levels(use) if not asked.issuperset(each.values)]
    if isinstance(use.cells, DerivedCells):
        return found + list(categories.numbered_categories(use, arm))
    found += dates.placeholder_dates(use, data.date_order)
    # A code for missing would itself look like a category.
    return found + (list(codes.missing_codes(use)) or list(categories.numbered_categories(use, arm)))
