"""Faults of derived variables that show without the data."""

from collections.abc import Iterator

from reporter.errors import Fault
from reporter.record.effects import DAYS
from reporter.study.base import choices
from reporter.study.derive.kinds import SPANS, Kind, Kinds
from reporter.study.derive.lineage import Lineage, design_columns, exact_columns, outcome_columns
from reporter.study.derive.syntax import Malformed, parse, same
from reporter.study.longitudinal import BASELINE, AnyStudy, LongitudinalStudy
from reporter.study.outcomes import Dates


def derive_faults(study: AnyStudy) -> Iterator[Fault]:
    if not (study.derive or study.columns or study.defined_as):
        return
    lineage, slips = Lineage(study), list(_expressions(study))
    yield from slips
    if not slips:
        yield from _described(study, lineage)
        yield from _units(study, lineage)
        yield from (own := list(_from_outcomes(study, lineage)))
        for index, variant in enumerate([] if isinstance(study, LongitudinalStudy) else study.sensitivity):
            assert not isinstance(study, LongitudinalStudy)
            varied = study.varied(variant)
            for fault in (
                (*_from_outcomes(varied, lineage), *_units(varied, lineage)) if variant.redefines else ()
            ):
                if fault not in own:
                    yield Fault(("sensitivity", index), f"in this analysis, {fault.key}: {fault.message}")


def _expressions(study: AnyStudy) -> Iterator[Fault]:
    kinds: dict[str, Kind | None] = {}
    names = set(map(same, study.derive))
    subject = study.longitudinal.subject if isinstance(study, LongitudinalStudy) else study.data.id
    for name, expression in study.derive.items():
        kind = None
        try:
            if same(name) in kinds:
                raise Malformed("differs from an earlier name only in case or spacing. Give it another.")
            if subject and same(name) == same(subject):
                raise Malformed("is the id, which must be a column of the file. Give it another name.")
            tree = parse(expression)
            for column in tree.columns:
                if same(column) == same(name):
                    raise Malformed(f"uses its own name. Give the new variable a name other than {column}.")
                if same(column) in names and same(column) not in kinds:
                    raise Malformed(f"uses {column}, which is derived further down. Move that above it.")
            Kinds(kinds).check(tree)
            kind = Kinds(kinds).of(tree)
            if not tree.columns and kind != "date":
                raise Malformed("uses no column. Quotes make text; a column's name takes `backticks`.")
        except Malformed as error:
            yield Fault(("derive", name), str(error))
        kinds[same(name)] = kind


def _described(study: AnyStudy, lineage: Lineage) -> Iterator[Fault]:
    """A misspelt name would leave its codes for missing in the data."""
    used = [*design_columns(study), *outcome_columns(study), *study.derive]
    if isinstance(study, LongitudinalStudy):
        used += [name for model in study.models for name in (*model.columns, model.nested) if name]
    known = lineage.behind(used)
    for name in study.columns:
        if same(name) not in known:
            yield Fault(("columns", name), f"the study does not use {name}. {choices(name, sorted(known))}")
    for name in study.defined_as:
        if same(name) not in map(same, study.derive):
            yield Fault(("defined_as", name), f"has no effect, because {name} is not under derive.")


def _units(study: AnyStudy, lineage: Lineage) -> Iterator[Fault]:
    stated = [(("covariates", name), name, each.unit) for name, each in study.covariates.items()]
    stated += [(("columns", name), name, each.unit) for name, each in study.columns.items()]
    if isinstance(study, LongitudinalStudy):
        time = study.longitudinal.time
        stated.append((("longitudinal", "time"), time.column, time.unit))
    else:
        for name, outcome in study.outcomes.items():
            if not isinstance(outcome.time, Dates):
                stated.append((("outcomes", name), outcome.time or outcome.column or name, outcome.unit))
    for path, name, unit in stated:
        own = SPANS.get(lineage.trees[same(name)].op) if same(name) in lineage.trees else None
        if own and unit in DAYS and unit != own:
            yield Fault((*path, "unit"), f"{name} is derived in {own}, not {unit}. Change one of the two.")


def _from_outcomes(study: AnyStudy, lineage: Lineage) -> Iterator[Fault]:
    """The design must not see an outcome under another name."""
    baseline: dict[tuple[str, ...], str] = {("covariates", name): name for name in study.covariates}
    baseline |= {("design", "exact", name): name for name in exact_columns(study)}
    outcomes: list[tuple[str, str, list[str]]] = []  # a name, one of its columns, and its start
    if isinstance(study, LongitudinalStudy):
        section = study.longitudinal
        fixed = set(study.fixed_columns) - {section.time.column, BASELINE}
        baseline |= {("derive", name): name for name in study.derive if name in fixed - {*study.covariates}}
        outcomes = [
            (section.outcome.column, column, []) for column in section.wide or [section.outcome.column]
        ]
    else:
        for name, outcome in study.outcomes.items():
            start = [outcome.time.start] if isinstance(outcome.time, Dates) else []
            outcomes += [(name, column, start) for column in outcome.columns(name) if column not in start]
    covariates = lineage.behind(study.covariates)
    if study.treatment:
        exposure = study.treatment.column
        for path, name in baseline.items():
            if same(name) != same(exposure) and same(exposure) in lineage.behind([name]):
                yield Fault(path, f"{name} is derived from the treatment, so it cannot be a covariate.")
        baseline[("treatment", "column")] = exposure
    for path, name in baseline.items():
        role = "the treatment" if path[0] == "treatment" else "a covariate"
        for title, column, start in outcomes:
            telling = lineage.telling(column) - lineage.behind(start) - lineage.starts([column])
            if same(name) != same(column) and (shared := sorted(telling & lineage.behind([name]))):
                how = "is" if same(name) in shared else f"is derived from {shared[0]},"
                yield Fault(
                    path,
                    f"{name} {how} a part of the outcome {title}, so it cannot be {role}. "
                    "Use only what was known before treatment.",
                )
                break
    for title, column, _ in outcomes:
        sources = lineage.behind([column]) - lineage.trees.keys()
        reported = lineage.telling(column) & covariates
        if same(column) in lineage.trees and sources and sources <= covariates and not reported:
            yield Fault(
                ("covariates",),
                f"they use all that the outcome {title} is derived from ({', '.join(sorted(sources))}). "
                "Use only what was known before treatment.",
            )
