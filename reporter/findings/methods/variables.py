"""The exposure, the outcomes, and how each was followed."""

from collections.abc import Iterator
from dataclasses import replace

from reporter.findings import definitions
from reporter.findings.brief import Brief
from reporter.findings.outcome_names import MOST_NAMED, by_name, merged
from reporter.findings.statements import Gap, Items, Own, Statement, detail, pointer, say
from reporter.findings.terms import values
from reporter.record.definitions import Derivation, FollowUpFacts
from reporter.record.design import Group
from reporter.record.effects import OutcomeFacts
from reporter.record.longitudinal import AnyResults
from reporter.record.results import Results

Followed = list[tuple[OutcomeFacts, FollowUpFacts]]


def variables(brief: Brief[Results]) -> Items:
    results = brief.record
    facts = results.flow.definitions
    followed = [(o, f) for o in results.by_role for f in facts.follow_up if f.outcome == o.name]
    yield from exposure(brief)
    with_competing = [o for o in results.by_role if o.has_competing]
    for role in ("primary", "secondary", "negative_control"):
        if outcomes := [o for o in results.outcomes if o.role == role]:
            alone = len(outcomes) == 1 and role != "negative_control"
            competing = outcomes[0].competing_label if alone and outcomes[0].has_competing else None
            if competing:
                with_competing.remove(outcomes[0])
            yield say(
                f"methods.outcomes.{'only' if len(results.outcomes) == 1 else role}",
                outcomes=[_with_event(brief, o, followed, alone) for o in outcomes],
                n=len(outcomes),
                competing=competing,
            )
    yield from _definitions(brief, followed)
    yield from _censoring(results, followed)
    yield from merged(results, ((o, said) for o, f in followed for said in _origin(results, o, f)))
    yield from merged(results, ((o, said) for o, f in followed for said in _codes(o, f)))
    yield replace(pointer("methods.derived.table", "definitions"), detail=True)
    yield from merged(results, ((o, _favorable(results, o)) for o in results.by_role if o.favorable))
    labels = [(o, o.competing_label) for o in with_competing]
    yield from merged(results, ((o, say("methods.outcomes.competing", label=c)) for o, c in labels if c))
    yield from (Gap("competing", {"o": o}) for o, label in labels if not label)
    yield from _unknowns(brief, followed)
    yield Own("definitions")


def exposure_definition(brief: Brief[Results]) -> Statement | None:
    """For the abstract, which has no use for one that only recodes a column."""
    facts = brief.record.flow.definitions
    derived = next((variable for variable in facts.derived if variable.name == facts.exposure), None)
    if not derived or _says_nothing(brief, derived):
        return None
    return _defined_as(brief, derived)


def _says_nothing(brief: Brief[AnyResults], derived: Derivation) -> bool:
    """It gives only codes, or defines a stroke as at least 1 stroke."""
    words = definitions.in_text(brief.lexicon, derived)
    once = words.key == "derive.number_compared.at_least" and words.slots["things"].slots["n"] == 1
    named = once and brief.record.treatment.casefold() in words.slots["things"].slots["c"].label.casefold()
    return named or definitions.only_recodes(derived)


def exposure_note(brief: Brief[Results]) -> Items:
    """Under a table, whose column titles may not say what set the groups apart."""
    definition = exposure_definition(brief)
    if definition or not brief.group_names_exposure:
        yield say("tables.notes.exposure", definition=definition)


def outcome_definition(brief: Brief[Results]) -> Statement | None:
    """Likewise, of a primary outcome that is a threshold or a condition."""
    facts, primary = brief.record.flow.definitions, brief.record.by_role[0]
    own = [one for one in facts.derived if one.name in facts.outcomes.get(primary.name, [])]
    if primary.traits.summary != "risk" or len(own) != 1 or own[0].name in facts.times:
        return None
    return None if definitions.only_recodes(own[0]) else _defined_as(brief, own[0])


def _defined_as(brief: Brief[AnyResults], derived: Derivation) -> Statement:
    criteria = [step.criterion for step in brief.record.flow.exclusions if step.criterion]
    words = definitions.in_text(brief.lexicon, derived, criteria)
    if words.key == "derive.classified":
        source = derived.steps[0].column
        same = source is not None and source.label.casefold() in brief.record.treatment.casefold()
        return say("methods.derived.classified", words=words, same=same, **words.slots)
    return say("methods.derived.as", kind=definitions.kind_of(derived), words=words)


def exposure(brief: Brief[AnyResults], what: str = "exposure") -> Items:
    results = brief.record
    facts = results.flow.definitions
    derived = next((variable for variable in facts.derived if variable.name == facts.exposure), None)
    kind = derived and derived.steps[-1].kind

    def group(arm: int) -> Statement:
        own = results.groups[arm]
        # "Current or former" holds more than the group's name may say.
        if not facts.groups and (own.name or len(results.groups) > 2) and not _holds_more(brief, own):
            return say("methods.group.named", arm=arm)
        if not facts.groups and kind == "yes_no":
            return say("methods.group.met" if own.value == "1" else "methods.group.not_met", arm=arm)
        held = facts.groups[arm] if facts.groups else [own.value]
        if own.name and all(map(brief.lexicon.reads_as_words, held)):
            evident = all(_letters(value) in _letters(own.name) for value in held)
            return say("methods.group.named" if evident else "methods.group.worded", arm=arm, values=held)
        return say("methods.group.coded", arm=arm, values=values(held))

    groups = list(map(group, range(len(results.groups))))
    # One value of the column is mere coding, as numbers are, whereas several words say how a group was made up.
    held = [value for each in facts.groups for value in each]
    worded = not all(map(_is_number, held)) and not all(one.name for one in results.groups)
    worded = worded or any(_holds_more(brief, one) for one in results.groups)
    coded = [one for one in groups if one.key == "methods.group.coded" and not worded]
    reference, *compared = (
        replace(one, key="methods.group.named") if one in coded else one for one in groups
    )
    key = "two_groups" if len(compared) == 1 else "more_groups"
    names = [one.name or "" for one in reversed(results.groups)]
    plain = (what, key) == ("exposure", "two_groups") and not worded
    if plain and brief.lexicon.with_and_without(results.people, results.treatment, *names):
        key = "with_and_without"
    elif plain and compared[0].key == reference.key == "methods.group.named":
        key = "reference"
    definition = derived and _defined_as(brief, derived)
    recoded = derived and _says_nothing(brief, derived) and compared[0].key == "methods.group.named"
    yield say(
        f"methods.{what}.{key}",
        definition=None if recoded or key == "more_groups" else definition,
        evident=not derived and results.treatment.casefold() in names[0].casefold(),
        compared=compared,
        reference=reference,
        groups=[reference, *compared],
    )
    if recoded:
        yield detail("methods.derived.exposure", definition=definition)
    elif definition and key == "more_groups":
        yield say("methods.derived.groups", definition=definition)
    if coded and not (all(group.name for group in results.groups) and all(map(_is_number, held))):
        yield detail("methods.group.coding", groups=groups[::-1])
    if facts.known_at_start:
        yield say("methods.exposure.known_at_start")


def _holds_more(brief: Brief[AnyResults], group: Group) -> bool:
    return brief.lexicon.names_alternatives(group.value) and not brief.lexicon.names_alternatives(
        group.name or ""
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _is_number(value: str) -> bool:
    return value.lstrip("-").replace(".", "", 1).isdigit()


def _favorable(results: Results, outcome: OutcomeFacts) -> Statement:
    if ratio := next((e for e in results.estimates(outcome.name) if e.is_ratio), None):
        return detail("methods.outcomes.favorable_ratio", measure=say(f"measure.{ratio.measure}"))
    return say("methods.outcomes.favorable")


def _with_event(brief: Brief[Results], outcome: OutcomeFacts, followed: Followed, alone: bool) -> Statement:
    """An end point that no sentence of its own defines is explained where it is named."""
    variable = _variable(brief, outcome)
    f = next((f for o, f in followed if o is outcome), None)
    if not (f and f.end_point) or f.within or f.start:
        return variable
    # "Time to recurrence" explains itself.
    if brief.form(outcome) != "survival" and brief.lexicon.event_of(f.end_point) == f.label:
        return variable
    key = "event" if outcome.traits.summary != "curve" else "time_to" if alone else "time_to_in_list"
    return say(f"methods.outcomes.{key}", variable=variable, label=f.label)


def _variable(brief: Brief[Results], outcome: OutcomeFacts) -> Statement:
    """An end point's name stands as it is: there is no "time to overall survival"."""
    if brief.end_point(outcome) is not outcome or brief.form(outcome) in ("survival", "measure"):
        return by_name([outcome])
    return say(f"outcome_types.{outcome.type}.variable", o=outcome)


def _definitions(brief: Brief[Results], followed: Followed) -> Items:
    """Of many, only the primary outcome's stay in the main text."""
    results = brief.record
    alone = sum(o.traits.needs_time for o in results.outcomes) == 1
    facts, found = results.flow.definitions, dict[str, list[Statement]]()
    derived = {variable.name: variable for variable in facts.derived}
    for outcome in results.by_role:
        own = [said for o, f in followed if o is outcome for said in _definition(brief, o, f)]
        if scale := facts.scales.get(outcome.name):
            own += definitions.scored(outcome, scale)
        for variable in (derived.pop(n) for n in facts.outcomes.get(outcome.name, []) if n in derived):
            if definitions.gives_status(results, variable):
                continue
            said = definitions.derived(brief.lexicon, variable, alone and variable.name in facts.times)
            # The codes of a column tell a reader nothing.
            own.append(replace(said, detail=True) if definitions.only_recodes(variable) else said)
        if own:
            found[outcome.name] = own
    deaths = [said for own in found.values() for said in own if said.key.endswith("death_within")]
    if deaths[1:] and all(said.slots["start"] == deaths[0].slots["start"] for said in deaths):
        found = {name: [said for said in own if said not in deaths] for name, own in found.items()}
        limits = [said.slots["limit"] for said in deaths]
        yield say("methods.follow_up.deaths_within", limits=limits, start=deaths[0].slots["start"])
    for name, own in found.items():
        aside = len(found) > MOST_NAMED and name != results.by_role[0].name
        yield from (replace(said, detail=aside or said.detail) for said in own)


def _definition(brief: Brief[Results], o: OutcomeFacts, f: FollowUpFacts) -> Iterator[Statement]:
    if f.within:
        events = definitions.counted_within(f)
        if brief.is_death(o) and brief.form(o) == "measure" and not f.has_competing:
            yield say("methods.follow_up.death_within", o=o, **events.slots)
        else:
            # "Weaning within 12 weeks" has said as much, unless there is a start, a code or a rival to tell of.
            plain = (
                not (f.start or f.has_competing or f.event_values[1:]) and f"{f.within:g}" in o.label.split()
            )
            yield (detail if plain else say)("methods.follow_up.within", o=o, events=events)
    elif f.start:
        named = f.end_point or brief.form(o) == "survival"
        yield say(f"methods.follow_up.{'defined' if named else 'measured'}", o=o, span=definitions.span(f))


def _censoring(results: Results, followed: Followed) -> Items:
    def seen(f: FollowUpFacts) -> Statement:
        return say("methods.follow_up.last_seen", at=definitions.last_seen(f))

    def ended(f: FollowUpFacts) -> Statement:
        start = (
            definitions.date(f.start) if f.start else say("follow_up.original_start") if f.landmark else None
        )
        return say(
            "methods.follow_up.censor_at",
            at=say("follow_up.after", time=f.censor_at, unit=f.unit, start=start),
        )

    def cut_short(f: FollowUpFacts) -> Statement:
        key = "cut_short" if f.short else "none_short"
        return say(f"methods.follow_up.{key}", time=f.within, unit=f.unit, competing=f.has_competing)

    dated = [(o, seen(f)) for o, f in followed if f.events and not f.within]
    last = list(merged(results, dated))
    timed = [o for o in results.outcomes if o.traits.summary == "curve"]
    if len(last) == 1 and len(dated) == len(timed):
        last = [replace(last[0], slots={**last[0].slots, "x": None})]
    yield from last
    yield from merged(results, ((o, ended(f)) for o, f in followed if f.censor_at))
    windows = [(o, f) for o, f in followed if f.within]
    if (
        windows[1:]
        and len({(f.unit, f.start) for _, f in windows}) == 1
        and not any(f.short for _, f in windows)
    ):
        yield say("methods.follow_up.none_short_of_any", x=by_name([o for o, _ in windows]))
        return
    yield from merged(results, ((o, cut_short(f)) for o, f in windows))


def _origin(results: Results, o: OutcomeFacts, f: FollowUpFacts) -> Iterator[Statement]:
    """From when its times are counted, where there is a landmark."""
    cohort = results.flow.definitions.landmark
    if f.within or not f.landmark:
        if cohort and (f.within or o.traits.summary == "curve"):
            yield say("methods.landmark.original_start")
        return
    shared = cohort and (f.landmark, f.unit, f.start) == (cohort.landmark, cohort.unit, cohort.start)
    yield (
        say("methods.landmark.shared")
        if shared
        else say("methods.landmark.own", time=definitions.landmark_time(f))
    )
    if f.short or not shared:
        yield say("methods.landmark.left_out")


def _codes(o: OutcomeFacts, f: FollowUpFacts) -> Iterator[Statement]:
    numbered = all(map(_is_number, (*f.event_values, *f.censored_values)))
    if not f.within and not numbered and max(len(f.event_values), len(f.censored_values)) > 1:
        # Which states were called no event bears on what the estimate means, unless they are mere codes.
        named = f.censored_values[1:] and all(value[:1].isalpha() for value in f.censored_values)
        yield (say if named else detail)(
            f"methods.follow_up.{'codes_over_time' if o.traits.summary == 'curve' else 'codes'}",
            event=values(f.event_values),
            other=values(f.censored_values) if f.censored_values else None,
        )


def _unknowns(brief: Brief[Results], followed: Followed) -> Iterator[Gap]:
    timed = [o for o in brief.record.outcomes if o.traits.needs_time]
    yield from (Gap("time_unit", {"o": o}) for o in timed if not o.unit)
    if brief.wrote("definitions"):
        return
    if controls := [o for o in brief.record.outcomes if o.role == "negative_control"]:
        yield Gap("negative_control", {"outcomes": controls})
    for o, f in followed:
        # The name usually counts deaths too, and the event's label does not say that it does.
        if (
            f.end_point
            and brief.form(o) == "survival"
            and not (o.has_competing or brief.lexicon.involves_death(f.label))
        ):
            yield Gap("deaths", {"o": o})
    if not timed:
        return
    known = brief.record.flow.definitions.known_at_start
    if {o.name for o in timed} - {o.name for o, f in followed if f.start}:
        yield Gap("follow_up_span" if known else "follow_up")
    elif not known:
        yield Gap("exposure_known")
