"""Which columns a study takes from its file, and the derived columns made from them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any, Literal

from reporter.data.cells import Cells
from reporter.data.columns import Columns, read_columns
from reporter.data.declared import Place, as_declared, places, read_as
from reporter.data.derive.evaluation import Described, Evaluation, Workbench
from reporter.data.meaning import as_meant
from reporter.errors import StudyError
from reporter.record.base import Named, Notice
from reporter.record.definitions import Derivation
from reporter.study.derive.lineage import Lineage, design_columns, outcome_columns
from reporter.study.derive.syntax import Node, same
from reporter.study.longitudinal import AnyStudy
from reporter.study.model import Study
from reporter.study.outcomes import Dates, Outcome
from reporter.study.variables import Column, DataFile

Reading = Literal["number", "yes_no", "value", "date", "event_date"]


@dataclass(frozen=True)
class Input:
    """A column of the file that a derived variable, a follow-up time or a criterion on dates is made from."""

    # An event date is blank for those who had no event. `value` is compared with text, or passed on whole.
    kind: Reading
    key: str  # where the study file takes its settings, such as columns.weight or covariates.age
    settings: Column
    feeds: tuple[str, ...]  # the derived variables and the outcomes that depend on it


@dataclass(frozen=True)
class StudyColumns(Columns):
    """The file's own and the derived ones, alike."""

    derivations: dict[str, Derivation]  # by `same` name
    named: dict[str, Named]  # likewise, for every column
    notices: list[Notice]
    inputs: dict[str, Input]  # the raw columns behind derivations and dates
    derived: frozenset[str]  # those of `cells` that are not the file's own
    # It says who is in the cohort, so it holds for a design too, which has no outcomes.
    landmark: tuple[str, Outcome] | None = None

    @property
    def dates(self) -> dict[str, Input]:
        return {n: each for n, each in self.inputs.items() if each.kind.endswith("date") and n in self.cells}


def read_study_columns(study: Study, folder: Path, frame: Any, *, outcomes: bool) -> StudyColumns:
    names, landmark = design_columns(study), None
    if study.primary and study.outcomes[study.primary].landmark:
        landmark = (study.primary, study.outcomes[study.primary])
        names += landmark[1].columns(landmark[0])
    if outcomes:
        names += outcome_columns(study)
    columns = read_and_derive(study, study.data, folder, frame, names, unused=outcomes)
    _refuse_repeats(study, columns, outcomes)
    return replace(columns, landmark=landmark)


def read_and_derive(
    study: AnyStudy,
    data_file: DataFile,
    folder: Path,
    frame: Any,
    names: Sequence[str],
    *,
    unused: bool,
    prepare: Callable[[Cells, Columns], Cells] = lambda cells, _: cells,
) -> StudyColumns:
    """With `unused`, also derives what `names` do not need. `prepare` may change a column before it is derived from."""
    lineage = Lineage(study)
    needed = lineage.behind(names)
    made = {name: lineage.trees[same(name)] for name in study.derive if unused or same(name) in needed}
    sources = [column for tree in made.values() for column in tree.columns]
    own = [name for name in (*names, *sources) if same(name) not in lineage.trees]
    try:
        columns = as_meant(as_declared(read_columns(data_file, folder, frame, own), study), study)
    except StudyError as error:
        raise StudyError("\n".join([str(error), *_users(str(error), made)])) from None
    said = places(study)
    described = {same(name): _described(cells, said, study) for name, cells in columns.cells.items()}
    for name in {*map(same, sources)} & described.keys():
        described[name] = replace(described[name], cells=prepare(described[name].cells, columns))
    bench, derivations, notices, found = Workbench(described, study.data.date_order), {}, [], {}
    for name, tree in made.items():
        evaluation, key = Evaluation(bench, name), same(name)
        found[key], kind, more = evaluation.run(tree)
        for place in said.get(key, ()):
            found[key] = read_as(found[key], place.settings)
        bench.columns[key], bench.derived[key] = _described(found[key], said, study), kind
        derivations[key] = Derivation(
            **dict(bench.columns[key].named),
            expression=None if evaluation.names_people else study.derive[name],
            steps=evaluation.steps,
            defined_as=next((words for own, words in study.defined_as.items() if same(own) == key), None),
        )
        notices += more
        if key not in needed and not any(key in map(same, other.columns) for other in made.values()):
            message = f"derive.{name} is not used. Name it as a covariate or elsewhere, or remove it."
            notices.append(Notice(code="derived_unused", message=message))
    cells, positions = dict(columns.cells), dict(columns.positions)
    for name in (name for name in (*names, *made) if same(name) in found):
        missing = [
            code for p in said.get(same(name), ()) if p.path[0] == "columns" for code in p.settings.missing
        ]
        cells[name] = replace(found[same(name)], name=name).declaring_missing(missing)
        positions[name] = -2 - list(found).index(same(name))
    named = {key: column.named for key, column in bench.columns.items()}
    inputs = _inputs(study, lineage, bench, columns.cells)
    derived = frozenset(cells.keys() - columns.cells.keys())
    return StudyColumns(
        columns.source,
        cells,
        positions,
        {key: derivation for key, derivation in derivations.items() if key in needed},
        named,
        notices,
        inputs,
        derived,
        unnamed_id=columns.unnamed_id,
    )


def _users(message: str, made: dict[str, Node]) -> Iterable[str]:
    for name, tree in made.items():
        for column in tree.columns:
            if f" no column {column}." in message:
                yield (
                    f"derive.{name} uses {column} as a column. "
                    'Text takes "quotes", and a name with spaces or signs `backticks`.'
                )


def _described(cells: Cells, said: dict[str, list[Place]], study: AnyStudy) -> Described:
    """A code that means missing in any use of a column means that in an expression too."""
    own, is_id = said.get(same(cells.name), []), same(cells.name) == same(study.data.id or "")
    cells = cells.declaring_missing(code for place in own for code in place.settings.missing)
    # An outcome's label may name its end point, so a label for the column itself comes first.
    for place in sorted(own, key=lambda place: not (place.path[0] == "columns" and place.settings.label)):
        settings = place.settings
        if isinstance(settings, Outcome):
            if not settings.status(place.path[-1]):
                continue  # it only shares its name with this column
            settings = settings.of_status()
        if settings.label or place is own[-1]:
            return Described(cells, settings, ".".join(own[0].path), is_id)
    return Described(cells, Column(), f"columns.{cells.name}", is_id)


def _inputs(study: AnyStudy, lineage: Lineage, bench: Workbench, own: Iterable[str]) -> dict[str, Input]:
    kinds: dict[str, Reading] = {n: "value" if kind == "text" else kind for n, kind in bench.read_as.items()}
    feeds = {name: lineage.behind([name]) for name in study.derive if same(name) in bench.derived}
    for condition in study.eligibility:
        if condition.on_dates:
            kinds[same(condition.column)] = "date"
    for name, outcome in study.outcomes.items() if isinstance(study, Study) else ():
        feeds[name] = feeds.get(name, set()) | lineage.behind(outcome.columns(name))
        if isinstance(time := outcome.time, Dates):
            dates = [column for column in outcome.columns(name) if column != outcome.status(name)]
            kinds |= {same(column): "date" for column in dates if kinds.get(same(column)) != "event_date"}
            events = [*time.events, *outcome.competing] if time.events else []
            kinds |= {same(column): "event_date" for column in events}
    return {
        name: Input(
            kinds[same(name)],
            bench.columns[same(name)].key,
            bench.columns[same(name)].settings,
            tuple(user for user, behind in feeds.items() if same(name) in behind),
        )
        for name in own
        if same(name) in kinds
    }


def _refuse_repeats(study: Study, columns: Columns, outcomes: bool) -> None:
    """Names that differ in case or width can mean one column."""
    others = [study.treatment.column, *filter(None, [study.data.id])]
    if outcomes:
        others += filter(None, (outcome.status(name) for name, outcome in study.outcomes.items()))
    seen = {columns.positions[name]: name for name in others}
    for name in study.covariates:
        if (first := seen.setdefault(columns.positions[name], name)) != name:
            raise StudyError(f"covariates.{name} is the same column as {first}. Remove it.")
    for name, outcome in study.outcomes.items() if outcomes else ():
        roles, times = {study.treatment.column: "the treatment"}, outcome.columns(name)
        if outcome.status(name):
            roles[times.pop(0)] = "the outcome itself"
        for time, (other, role) in product(times, roles.items()):
            if columns.positions[time] == columns.positions[other]:
                raise StudyError(
                    f"outcomes.{name}.time: {time} is {role}. Name the column of follow-up time."
                )
