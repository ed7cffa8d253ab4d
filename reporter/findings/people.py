"""Who was studied, and how the groups differed."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from reporter.findings.brief import Brief
from reporter.findings.differences import by_chance
from reporter.findings.statements import Gap, Items, Statement, pointer, say
from reporter.findings.terms import arms
from reporter.record.balance import Comparison, VariableBalance
from reporter.record.longitudinal import AnyResults
from reporter.record.ranges import Value, ends, exact, masked, middle
from reporter.record.results import Results
from reporter.record.sampling import SurveyFacts

MOST_DIFFERENCES, MOST_APART = 3, 2
ADULT = 18  # years
FIRST_YEAR = 1900  # a larger number of years is a date
TELLING = 0.05  # between the shares of a level
# The unmatched are described if there are this many, by standardized differences this large.
FEWEST_UNMATCHED, MARKED = 5, 0.5
# Their risk is given if they are this many, and it differs from that of the matched by this many standard errors.
FEWEST_FOR_RISK, BEYOND_CHANCE = 20, 2


def age_and_sex(brief: Brief[AnyResults], when: str = "before") -> dict[str, dict[str, Any]]:
    """Of the groups together, as far as the covariates tell and masking allows."""
    found: dict[str, dict[str, Any]] = {}
    survey = _survey(brief)
    measure = brief.record.measure if isinstance(brief.record, Results) else None
    for variable in [*brief.record.variables, *filter(None, [measure])]:
        comparison: Comparison | None = getattr(variable, when)
        if not comparison or masked(*(arm.n for arm in comparison.arms)):
            continue
        sizes: list[float] = [exact(arm.n) for arm in comparison.arms]
        if survey:
            if when != "before" or not survey.shares or any(arm.missing for arm in comparison.arms):
                continue
            sizes = [share * sum(sizes) for share in survey.shares]
        if variable.kind == "continuous" and brief.lexicon.role(variable.label, brief.record.people) == "age":
            if moments := _pooled(comparison, sizes):
                found.setdefault("age", {"v": variable, "mean": moments[0], "sd": moments[1]})
        elif counted := _sex(brief, variable):
            sex, level = counted
            if not masked(*(counts := [arm.counts[level] for arm in comparison.arms])):
                n = sum(counts)
                share = n / sum(a.n for a in comparison.arms)
                if survey:
                    share = sum(
                        a.shares[level] * own for a, own in zip(comparison.arms, survey.shares, strict=True)
                    )
                found.setdefault("sex", {"sex": say(f"who.sex.{sex}"), "n": n, "share": share})
    return dict(sorted(found.items()))


def _survey(brief: Brief[AnyResults]) -> SurveyFacts | None:
    return brief.record.design.survey if isinstance(brief.record, Results) else None


def _sex(brief: Brief[AnyResults], variable: VariableBalance) -> tuple[str, int] | None:
    """Which sex to count, and its level."""
    lexicon = brief.lexicon
    if variable.yes_no:
        sex = lexicon.sex(variable.label)
        return (sex, 1) if sex else None
    named = (
        [lexicon.sex(level) for level in variable.levels]
        if lexicon.role(variable.label, brief.record.people) == "sex"
        else []
    )
    return ("female", named.index("female")) if named.count("female") == 1 else None


def _pooled(comparison: Comparison, sizes: list[float]) -> tuple[float, float] | None:
    arms = [(n, arm.mean, arm.sd) for n, arm in zip(sizes, comparison.arms, strict=True)]
    if any(value is None or masked(value) for arm in arms for value in arm):
        return None
    groups = [(exact(n), exact(mean or 0.0), exact(sd or 0.0)) for n, mean, sd in arms]
    total = sum(n for n, _, _ in groups)
    grand = sum(n * mean for n, mean, _ in groups) / total
    return grand, math.sqrt(
        sum((n - 1) * sd**2 + n * (mean - grand) ** 2 for n, mean, sd in groups) / (total - 1)
    )


def _words(brief: Brief[AnyResults]) -> str:
    return "sampling" if _survey(brief) else "who"


def described(brief: Brief[AnyResults]) -> Items:
    if found := age_and_sex(brief):
        yield say(
            f"{_words(brief)}.described.{'_and_'.join(found)}",
            **{k: v for one in found.values() for k, v in one.items()},
        )


def doubt_of_adults(brief: Brief[AnyResults]) -> Items:
    """Only the author can say which is wrong: the description, or who was let in."""
    record = brief.record
    age = age_and_sex(brief).get("age")
    if age and age["v"].unit and brief.lexicon.names_adults(f"{record.people} {record.population or ''}"):
        youngest = [arm.percentile(1) for arm in age["v"].before.arms if arm.quantiles]
        if age["mean"] > ADULT and any(
            one is not None and not masked(one) and one < ADULT for one in youngest
        ):
            yield Gap("adults", {"age": ADULT})


def in_brief(brief: Brief[AnyResults], when: str = "before") -> list[Statement]:
    """As terms, for a parenthesis."""
    return [
        say(f"{_words(brief)}.in_brief.{what}", **slots) for what, slots in age_and_sex(brief, when).items()
    ]


def differed(brief: Brief[Results], opening: Statement | None, see: Sequence[str] = ()) -> Items:
    """The largest differences before any adjustment, with each group's values."""
    results = brief.record
    largest = results.imbalanced("before")[:MOST_DIFFERENCES]
    if results.groups[2:]:
        yield from _among_several(results, largest, opening, see)
        return
    # One whose values are masked is still named, or the rest would pass for the largest.
    traits, others = directed(brief, largest, "before", arms(results))
    if traits:
        named = opening if results.design.has_score else None
        yield say("who.unlike", see=() if others else see, opening=named, contrast=between_groups(traits))
    if others:
        spread = [
            o.slots["v"] for o in others if o.slots["v"].kind == "categorical" and not o.slots["values"]
        ]
        if traits and len(spread) == len(others):
            yield say("who.distributed", see=see or ["baseline"], variables=spread)
        else:
            yield say(
                "who.also_differed" if traits else "who.differed", see=see, opening=opening, terms=others
            )


def directed(
    brief: Brief[Results], variables: list[VariableBalance], when: str, order: Sequence[int] = (0, 1)
) -> tuple[list[Statement], list[Statement]]:
    """What the first side of a comparison was or had, and the variables of which only a difference can be said."""
    traits, others = [], []
    for v in variables:
        values = _values(v, getattr(v, when), order, means_shown=when == "before")
        if said := values and _trait(brief, v, values):
            traits.append(said)
        else:
            others.append(say("who.difference", v=v, values=values))
    traits.sort(key=lambda said: said.key != "who.trait.age")
    return traits, others


def contrast(
    traits: list[Statement], own: Statement, other: Statement, again: Statement | None = None
) -> Statement:
    """As a clause: what `own` were and had, and then what was more or less common among them."""

    def having(kind: str) -> list[Statement]:
        return [said for said in traits if said.key.startswith(kind)]

    verbs = {"were": having("who.trait."), "had": having("who.had.")}
    common, ways = having("who.common"), dict[str, list[Statement]]()
    # The values of a single one follow the groups to which they belong.
    last = say(f"{common[0].key}.values", **common[0].slots) if len(common) == 1 else None
    for said in common:
        name, values = (say(f"{said.key}.{part}", **said.slots) for part in ("name", "values"))
        term = name if last else say("who.with_values", name=name, values=values)
        ways.setdefault(said.slots["way"], []).append(term)
    return say(
        "who.contrast",
        own=own,
        group=again or own,
        other=other,
        terms=[say(f"who.trait.{verb}", terms=terms) for verb, terms in verbs.items() if terms],
        common=[say("who.commoner", terms=terms, way=way) for way, terms in ways.items()],
        last=last,
    )


def _often(more: bool) -> Statement:
    return say("who.more" if more else "who.less")


def between_groups(traits: list[Statement]) -> Statement:
    return contrast(traits, say("found.name", arm=1), say("found.name", arm=0))


def _among_several(
    results: Results, largest: list[VariableBalance], opening: Statement | None, see: Sequence[str]
) -> Items:
    """By name, and for one of them the groups at either end."""
    if largest:
        terms = [say("who.variable", v=v) for v in largest]
        yield say("who.differed_among", see=see or ["baseline"], opening=opening, terms=terms)
    for v in (v for v in largest if v.kind == "continuous" or v.yes_no):
        assert v.before
        values: list[Any] = (
            [arm.shares[1] if arm.shares else None for arm in v.before.arms]
            if v.yes_no
            else centers(v, v.before)
        )
        if None not in values and not masked(*values) and min(values) < max(values):
            low, high = (values.index(end(values)) for end in (min, max))
            yield say(
                f"who.range.{'yes' if v.yes_no else v.summary or 'mean'}",
                v=v,
                largest=largest,
                values=values,
                low=low,
                high=high,
            )
            return


def mean_range(variable: VariableBalance) -> Iterator[Statement]:
    """After the design, among several groups, whose order may not be what it was."""
    means: list[Any] = [arm.mean for arm in variable.after.arms] if variable.after else [None]
    if None not in means and not masked(*means):
        low, high = (means.index(end(means)) for end in (min, max))
        yield say("who.range.after", v=variable, values=means, low=low, high=high)


def _quality(
    brief: Brief[Results], variable: VariableBalance, values: Statement
) -> tuple[Statement | str, list[float]] | None:
    """What people with a level were, and its shares. Of two levels, either will do."""
    if brief.lexicon.of_another(variable.label, brief.record.people):
        return None  # The mother's race is not the infant's.
    shares, level = values.slots["values"], variable.levels.index(values.slots["level"])
    each = {level: shares} | ({0: [1 - share for share in shares]} if variable.kind == "binary" else {})
    if (counted := _sex(brief, variable)) and counted[1] in each:
        return say(f"who.sex.{counted[0]}"), each[counted[1]]
    if word := brief.lexicon.kind_of_people(variable.label, variable.levels[level]):
        return word, shares
    if variable.in_text or (brief.lexicon.role(variable.label) is None and not variable.yes_no):
        return None
    names = {level: variable.label} if variable.yes_no else {one: variable.levels[one] for one in each}
    return next(
        ((word, each[one]) for one in names if (word := brief.lexicon.as_adjective(names[one]))), None
    )


def _trait(brief: Brief[Results], variable: VariableBalance, values: Statement) -> Statement | None:
    """With its direction: "were older", "were more often female", "a higher mean weight"."""
    lexicon, kind = brief.lexicon, values.key.rpartition(".")[2]
    role = lexicon.role(variable.label, brief.record.people)
    if kind in ("yes", "level") and (found := _quality(brief, variable, values)):
        quality, shares = found
        return say(
            "who.trait.quality",
            quality=quality,
            often=_often(middle(shares[0]) > middle(shares[1])),
            values=shares,
        )
    if kind == "level" and values.slots["level"][0] in "<>≤≥":
        own, other = map(middle, values.slots["values"])
        return say("who.common.band", way="more" if own > other else "less", **values.slots)
    if kind not in ("mean", "median", "yes") or len(set(numbers := values.slots["values"])) == 1:
        return None
    higher = middle(numbers[0]) > middle(numbers[1])
    if kind == "yes":
        if role or variable.in_text or lexicon.as_noun(variable.label.lower())[1]:
            return None
        return say("who.common.yes", v=variable, way="more" if higher else "less", values=numbers)
    if lexicon.of_another(variable.label, brief.record.people):
        return say("who.common.number", v=variable, way="higher" if higher else "lower", values=values)
    if role == "age":
        return say("who.trait.age", more=say("who.older" if higher else "who.younger"), values=values)
    if lexicon.counted_thing(variable.label) and lexicon.is_rate(variable.label):
        return say("who.common.rate", v=variable, way="higher" if higher else "lower", values=values)
    if lexicon.counted_thing(variable.label):
        return say(
            "who.had.count", v=variable, more=say("who.more" if higher else "who.fewer"), values=values
        )
    if lexicon.form(variable.label, variable.unit) == "change" or lexicon.is_average(variable.label):
        return None
    words = ("lower", "higher")
    if lexicon.form(variable.label, variable.unit) == "duration":
        words = ("shorter", "longer")
    elif lexicon.implied_unit(variable.label) and min(numbers) > FIRST_YEAR:
        words, kind = ("earlier", "later"), "year"
    more, some = say(f"more.{words[higher]}"), say("who.had.article", more=words[higher])
    return say(f"who.had.{kind}", v=variable, more=more, article=some, values=numbers)


def describes_unmatched(results: Results) -> bool:
    """A table of very few would print single people's values."""
    treated = results.groups[1]
    return middle(treated.before - treated.after) >= FEWEST_UNMATCHED


def unmatched_differences(results: Results) -> list[VariableBalance]:
    """In what the treated who found no match differed markedly from those who did; the largest first."""
    treated = results.groups[1]
    if not describes_unmatched(results):
        return []
    marked = max(MARKED, by_chance(treated.before - treated.after))
    sizes = {v.name: v.unmatched.size for v in results.variables if v.unmatched}
    return sorted(
        (v for v in results.variables if sizes.get(v.name, 0) >= marked), key=lambda v: -sizes[v.name]
    )


def terms(variables: list[VariableBalance], when: str, order: Sequence[int] = (0, 1)) -> list[Statement]:
    """Each with the values of the two sides of that comparison, where they can be shown."""
    return [
        say("who.difference", v=v, values=values)
        for v in variables
        if (values := _values(v, getattr(v, when), order, means_shown=False))
    ]


def set_apart(brief: Brief[Results], variables: list[VariableBalance], when: str, **slots: Any) -> Items:
    """How those left out differed most from the rest. `variables` are in the order of their differences."""
    lost = {v.name: getattr(v, when).arms[0] for v in variables}
    patchy = [v for v in variables if middle(lost[v.name].missing) > middle(lost[v.name].n) / 4]
    enough = [
        v
        for v in variables
        if v not in patchy or middle(lost[v.name].n - lost[v.name].missing) >= FEWEST_FOR_RISK
    ]
    known = enough[:MOST_APART]
    opening = say("who.where_recorded") if any(v in patchy for v in known) else None
    traits, others = directed(brief, known, when)
    if traits and not others:
        sides = (say(f"who.{when}.{side}", **slots) for side in ("own", "other", "again"))
        yield say("who.unlike", opening=opening, contrast=contrast(traits, *sides), see=slots.get("see", ()))
        if any(v not in known for v in variables):
            yield pointer("who.further", when)
    elif terms(known, when):
        # One whose values are masked is still named, or the other would pass for the larger difference.
        shown = [
            say("who.difference", v=v, values=_values(v, getattr(v, when), (0, 1), False)) for v in known
        ]
        yield say(f"who.{when}.shown", terms=shown, **slots)


def older_or_younger(brief: Brief[Results], variables: list[VariableBalance]) -> Statement | None:
    """Of the unmatched, if age is among what set them apart."""
    traits, _ = directed(brief, variables, "unmatched")
    return next((said.slots["more"] for said in traits if said.key == "who.trait.age"), None)


def unmatched_risks(results: Results) -> list[float]:
    """Of the primary outcome, in the treated who found no match and in those who did, if they differ beyond chance."""
    if not (results.outcomes and results.design.matching) or results.imputation or results.design.survey:
        return []
    primary = results.by_role[0]
    everyone, matched = primary.before[1], primary.after[1]
    if primary.traits.summary != "risk" or primary.lost or everyone.events is None or matched.events is None:
        return []
    if masked(everyone.n, everyone.events, matched.n, matched.events):
        return []
    kept, kept_events = middle(matched.n), middle(matched.events)
    n, events = middle(everyone.n) - kept, middle(everyone.events) - kept_events
    if n < FEWEST_FOR_RISK or min(events, n - events) < (results.min_cell or 0):
        return []
    risks, pooled = [events / n, kept_events / kept], (events + kept_events) / (n + kept)
    error = math.sqrt(pooled * (1 - pooled) * (1 / n + 1 / kept))
    return risks if abs(risks[0] - risks[1]) > BEYOND_CHANCE * error else []


def centers(variable: VariableBalance, comparison: Comparison | None) -> list[Any]:
    """As the baseline table shows them."""
    groups = comparison.arms if comparison else []
    return [
        (arm.percentile(50) if arm.quantiles else None) if variable.summary == "median" else arm.mean
        for arm in groups
    ]


def _values(
    variable: VariableBalance, comparison: Comparison | None, order: Sequence[int], means_shown: bool = True
) -> Statement | None:
    """None where a value is masked. Medians that would hide or reverse the difference give way to what else a table has."""
    assert comparison is not None
    groups = comparison.arms
    if variable.kind == "continuous":
        kind, middles = variable.summary, centers(variable, comparison)
        means: list[Any] = [arm.mean for arm in groups]
        if (
            kind == "median"
            and None not in middles + means
            and not masked(*middles, *means)
            and (
                max(middles) - min(middles) < (max(means) - min(means)) / 4
                or (middles[0] - middles[1]) * (means[0] - means[1]) < 0
            )
        ):
            if means_shown:
                kind, middles = "mean", means
            elif (middles[0] - middles[1]) * (means[0] - means[1]) <= 0:
                return None if comparison.disjoint else say("who.values.smd", smd=comparison)
        if None in middles or masked(*middles):
            return None
        return say(f"who.values.{kind or 'mean'}", values=[middles[arm] for arm in order], v=variable)
    if not all(arm.shares for arm in groups):
        return None
    if masked(*(share for arm in groups for share in arm.shares)):
        return _ranges(variable, [groups[arm].shares[-1] for arm in order])
    shares = [[exact(groups[arm].shares[level]) for arm in order] for level in range(len(variable.levels))]
    level = (
        1
        if variable.kind == "binary"
        else max(range(len(shares)), key=lambda i: (round(max(shares[i]) - min(shares[i]), 9), i))
    )
    # One level of several stands for the rest only if it differs by much.
    if variable.kind != "binary" and max(shares[level]) - min(shares[level]) < TELLING and means_shown:
        return None
    # "Stage II" and "grade 3" need their noun.
    numbered = re.fullmatch(r"(\d{1,4}|[IVX]+)[a-dA-D]?", variable.levels[level]) and not variable.unit
    key = "yes" if variable.yes_no else "numbered" if numbered else "level"
    return say(f"who.values.{key}", values=shares[level], v=variable, level=variable.levels[level])


def _ranges(variable: VariableBalance, shares: list[Value]) -> Statement | None:
    """Masked shares of a variable with two levels, if they are narrow and leave its direction in no doubt."""
    low, high = sorted(map(ends, shares))
    if (
        variable.kind != "binary"
        or low[1] >= high[0]
        or any(b - a > TELLING or not a for a, b in (low, high))
    ):
        return None
    key = "yes" if variable.yes_no else "level"
    return say(f"who.values.{key}", values=shares, v=variable, level=variable.levels[1])
