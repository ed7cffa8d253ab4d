"""Outcomes that have levels: ordinal ones, and categorical ones."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from reporter.findings.brief import Brief, Lexicon
from reporter.findings.caveats import Caveat, Weight
from reporter.findings.estimates import Finding, weighed
from reporter.findings.outcome_names import named
from reporter.findings.statements import Items, Statement, detail, say
from reporter.record.effects import ALPHA, CUT_POINTS, OutcomeFacts, Test
from reporter.record.ranges import ends, exact
from reporter.record.results import Results

# Of more levels than the first number, a sentence gives the shares of the commonest few.
MOST_LISTED, COMMONEST = 4, 3
MOST_ORDERED = 2  # outcomes whose levels the main text lists
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_NUMERAL = re.compile(rf"[-−]?\d+(?:\.\d+)?|\b(?:{'|'.join(_ROMAN)})(?=[a-cA-C]?\b)")


def ordinal(outcomes: Sequence[OutcomeFacts]) -> list[OutcomeFacts]:
    return [outcome for outcome in outcomes if outcome.traits.summary == "grades"]


def counts_up(levels: Sequence[str]) -> bool:
    """Whether "higher" can only mean later in the list. Of good, fair and poor, or of 6 to 0, it could mislead."""
    found = (match[0].replace("−", "-") for level in levels if (match := _NUMERAL.search(level)))
    numbers = [_ROMAN.index(text) + 1 if text in _ROMAN else float(text) for text in found]
    rising = all(a <= b for a, b in pairwise(numbers)) and len(set(numbers)) > 1
    return rising and len(numbers) >= len(levels) - 1


def held(outcome: OutcomeFacts) -> list[str]:
    """The levels that somebody had; or all of them, where the counts are masked."""
    shares = zip(outcome.levels, *(arm.shares for arm in outcome.after), strict=False)
    return [level for level, *each in shares if any(map(exact, each))] or outcome.levels


def _last(outcome: OutcomeFacts) -> str | None:
    """The end of the scale, if anybody reached it."""
    return outcome.levels[-1] if outcome.levels[-1] in held(outcome) else None


def span(lexicon: Lexicon, outcome: OutcomeFacts, first: str) -> Statement:
    """This level and all that follow it."""
    rest = [level for level in outcome.levels[outcome.levels.index(first) :] if level in held(outcome)]
    first, *later = rest or [first]
    if counts_up(outcome.levels):
        return say(
            "levels.or_higher" if later else "levels.grade",
            level=first,
            graded=lexicon.names_grade(outcome.label),
        )
    if words := lexicon.scale(outcome.label, outcome.levels):
        return (
            say("levels.or_beyond", level=first, more=say(f"more.{words[1]}"))
            if later[1:]
            else say("levels.graded", levels=[first, *later])
        )
    if not later:
        return say("levels.one", level=first)
    return say("levels.span" if later[1:] else "levels.either", level=first, last=later[-1])


def toward(lexicon: Lexicon, outcome: OutcomeFacts, later: bool) -> Statement:
    """Which way along worded levels: "less severe", or else "shifted toward “Home”"."""
    if words := lexicon.scale(outcome.label, outcome.levels):
        return say(f"more.{words[later]}")
    return say("levels.shifted", level=held(outcome)[-later])


def values(brief: Brief[Results], outcome: OutcomeFacts, finding: Finding) -> list[Statement]:
    """The shares of the levels or, of ordered ones, that beyond the cut which halves the two groups together."""
    own, other = ([exact(share) for share in outcome.after[arm].shares] for arm in (finding.group, 0))
    if not (own and other):
        return []
    pairs = list(zip(outcome.levels, own, other, strict=True))
    if outcome.traits.summary == "grades":
        beyond = ([1 - below for below in accumulate(shares[:-1])] for shares in (own, other))
        level, a, b = min(
            zip(outcome.levels[1:], *beyond, strict=True), key=lambda cut: abs(cut[1] + cut[2] - 1)
        )
        e = finding.effects[0]
        # Where the cuts differ, one of them must not stand for the rest.
        agrees = (not e.excludes_null or (a - b) * (e.estimate - 1) > 0) and not outcome.rejects(
            "proportional_odds"
        )
        which = span(brief.lexicon, outcome, level)
        # A run of worded levels has no name, and to quote it would suggest that the cut meant something.
        shown = [(which, max(a, 0), max(b, 0))] * (agrees and which.key != "levels.span")
    else:
        seen = [pair for pair in pairs if pair[1] or pair[2]]
        common = sorted(seen, key=lambda pair: -pair[1] - pair[2])[:COMMONEST] if seen[MOST_LISTED:] else seen
        shown = [(say("levels.one", level=level), a, b) for level, a, b in common]
    weighted = weighed(brief.record, outcome)
    return [
        say("levels.shares", which=which, values=[a, b], weighted=weighted and index == len(shown) - 1)
        for index, (which, a, b) in enumerate(shown)
    ]


def _checks(outcome: OutcomeFacts) -> list[Test]:
    return [test for test in outcome.tests if test.name == "proportional_odds"]


def _opposed(results: Results, outcome: OutcomeFacts) -> bool:
    """Whether a group's odds are clearly higher at one cut and clearly lower at another."""
    sides = {
        (e.group, e.estimate > 1) for e in results.estimates(outcome.name, CUT_POINTS) if e.excludes_null
    }
    return any((group, not higher) in sides for group, higher in sides)


def shift_plot(results: Results, outcome: OutcomeFacts) -> str:
    return f"shift-{results.outcomes.index(outcome) + 1}"


def _by_cut(brief: Brief[Results], outcome: OutcomeFacts, group: int) -> Statement | None:
    """The odds ratios at two cuts or, of more, the lowest and the highest."""
    cuts = [e for e in brief.record.estimates(outcome.name, CUT_POINTS) if e.group == group and e.term]
    shown = [end(cuts, key=lambda e: e.estimate) for end in (min, max)] if cuts[2:] else cuts
    words = None if counts_up(outcome.levels) else brief.lexicon.scale(outcome.label, outcome.levels)
    each = [
        say("levels.at_cut", e=e, which=span(brief.lexicon, outcome, e.term or ""), graded=words and outcome)
        for e in shown
    ]
    return say("levels.cuts", cuts=each, ranged=bool(cuts[2:])) if each[1:] else None


def assumption(brief: Brief[Results], outcome: OutcomeFacts) -> Iterator[Statement]:
    """Of the primary outcome."""
    results, checks = brief.record, _checks(outcome)
    each = [(t, t.group if len(results.groups) > 2 else None) for t in checks if t.p is not None]
    see = ["all-estimates"] * bool(results.estimates(outcome.name, CUT_POINTS))
    for test, group in each:
        if (test.p or 0) < ALPHA:
            yield say(
                "levels.assumption.fails",
                see=see,
                p=test.p,
                group=group,
                cuts=_by_cut(brief, outcome, test.group),
            )
    if holding := [
        say("levels.assumption.p", p=t.p, group=group) for t, group in each if (t.p or 0) >= ALPHA
    ]:
        yield say("levels.assumption.holds", tests=holding)
    if len(each) < len(checks) and results.headlines(outcome):
        yield say("levels.assumption.untested", partly=bool(each))


def assumption_of_others(others: Sequence[OutcomeFacts]) -> Iterator[Statement]:
    if failing := [outcome for outcome in others if outcome.rejects("proportional_odds")]:
        yield say("levels.assumption.others", see=["all-estimates"], outcomes=failing)


def caveats(brief: Brief[Results]) -> Iterator[Caveat]:
    results = brief.record
    primary = results.by_role[0]
    if primary.rejects("proportional_odds"):
        opposed = _opposed(results, primary)
        cuts = None if results.groups[2:] else _by_cut(brief, primary, 1)
        kind = "opposed_odds" if opposed else "unequal_odds"
        yield Caveat(kind, Weight.SERIOUS if opposed else Weight.MODERATE, {"o": primary, "cuts": cuts})
    for o in ordinal(results.by_role[1:]):
        if o.rejects("proportional_odds") and _opposed(results, o):
            yield Caveat("opposed_odds", Weight.MODERATE, {"o": o})


def methods(brief: Brief[Results]) -> Items:
    results = brief.record
    if not (outcomes := ordinal(results.by_role)):
        return
    for o in outcomes:
        tell = say if len(outcomes) <= MOST_ORDERED or o.role == "primary" else detail
        if counts_up(o.levels):
            yield tell("levels.methods.range", o=o, graded=brief.lexicon.names_grade(o.label))
        elif words := brief.lexicon.scale(o.label, o.levels):
            yield tell(
                "levels.methods.graded",
                o=o,
                more=say(f"more.{words[1]}"),
                step=say("levels.step", more=words[1]),
            )
        else:
            yield tell(
                "levels.methods.order",
                o=o,
                levels=[say("levels.one", level=level) for level in o.levels],
                last=_last(o),
            )
    if any(test.p is not None for o in outcomes for test in _checks(o)):
        yield say("levels.methods.test")
        counts = [count for o in outcomes for arm in o.after for count in arm.counts]
        yield detail("levels.methods.joined", sparse=any(ends(count)[0] < 5 for count in counts))
    elif any(len(o.levels) > 2 for o in outcomes):
        yield say("levels.methods.untested")


def notes(brief: Brief[Results]) -> Items:
    """Under a table of estimates."""
    results = brief.record
    if ordered := ordinal(results.by_role):
        o, words = ordered[0], brief.lexicon.scale(ordered[0].label, ordered[0].levels)
        slots = {
            "more": words and say(f"more.{words[1]}"),
            "step": words and say("levels.step", more=words[1]),
        }
        one = say("levels.notes.direction", o=o, last=_last(o), numbered=counts_up(o.levels), **slots)
        yield say("levels.notes.directions") if ordered[1:] else one
    if failing := [outcome for outcome in ordered if outcome.rejects("proportional_odds")]:
        yield say("levels.notes.unequal", outcomes=failing)
    if outcomes := [o for o in results.by_role if o.traits.summary == "categories"]:
        yield say("levels.notes.overall", x=named(results, outcomes, most=len(outcomes)))
