"""The sensitivity analyses: whether their estimates agree with the primary one, in size and in significance."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from reporter.findings import terms, unmeasured
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight
from reporter.findings.changes import OF_DATA, outcome_label
from reporter.findings.contrasts import Contrast, Varied, contrasts, direction
from reporter.findings.estimates import SIGNIFICANT
from reporter.findings.ladder import starts_crude
from reporter.findings.repeats import (
    MOST_NAMED,
    SHARE_OF_ESTIMATE,
    SHARE_OF_INTERVAL,
    because,
    exact_intervals,
    figures,
    linear,
    measure_at,
    measure_of,
    pointing,
    reason,
    similar,
    which_group,
)
from reporter.findings.statements import Heading, Items, Paragraph, Statement, detail, say
from reporter.findings.variants import described, names
from reporter.record.cohort import Criterion
from reporter.record.results import Results
from reporter.record.robustness import Sensitivity

# How an estimate stands beside the primary one, the gravest first. These change its significance:
CHANGED = ("reversed", "other_side", "lost", "narrowly_lost", "gained", "narrowly_gained", "borderline")
# And these do not, or there was none to change.
RESIZED = ("turned", "weaker", "stronger")  # and lie outside the primary interval
KEPT = (*RESIZED, "similar", "significant", "inconclusive")
# Up to this many estimates are each given, and more as a range.
MOST_GIVEN = 3


def agreement(contrast: Contrast, variant: Varied) -> str:
    """One of CHANGED or KEPT, for an analysis that gave an estimate of its own."""
    own, primary, standing = variant.effect, contrast.primary.effect, variant.standing
    assert own
    close = bool(primary and variant.same_scale and similar(own, primary))
    if standing == "holds" and primary:
        if close:
            return "similar"
        if variant.same_scale and not primary.ci[0] <= own.estimate <= primary.ci[1]:
            if direction(own) * direction(primary) < 0:
                return "turned"
            return "stronger" if abs(linear(own)[0]) > abs(linear(primary)[0]) else "weaker"
        return "significant" if contrast.verdict in SIGNIFICANT else "inconclusive"
    if standing == "significant" and contrast.verdict == "inconclusive":
        return "narrowly_gained" if close else "gained"
    if standing == "same_side":
        return "narrowly_lost" if close else "lost"
    if standing == "inconclusive" and contrast.verdict in SIGNIFICANT:
        return "lost"
    return "borderline" if standing == "mixed" else standing


def _judged(contrast: Contrast) -> list[tuple[Varied, str]]:
    return [(v, agreement(contrast, v)) for v in contrast.variants if v.effect and v.standing != "identical"]


def methods(brief: Brief[Results]) -> Items:
    record = brief.record
    found = contrasts(record)
    first = found[0]
    used = list(names(record).values())
    other = record.sensitivity[0].design
    replaced = other and other.family != record.design.family and used[0].key != "sensitivity.label"
    yield say(
        "sensitivity.methods.analyses",
        instead=replaced and terms.design_name(record),
        o=record.by_role[0] if len(record.outcomes) > 1 else None,
        n=len(used),
        used=used,
    )
    yield from exact_intervals(
        first.lead, [v for c in found for v in c.variants], "sensitivity.methods.exact"
    )
    if starts_crude(record):
        yield detail("sensitivity.methods.unchanged", n=len(used))
    else:
        yield detail("sensitivity.methods.repeated", imputed=bool(record.imputation), n=len(used))
    rematched = any(v.facts.design and v.facts.design.matching for v in first.variants)
    if (matching := record.design.matching) and matching.bias_corrected and rematched:
        yield detail("sensitivity.methods.corrected_anew")
    for variant in first.variants:
        yield Paragraph("sensitivity.variant")
        # Where the primary analysis has no propensity score, the main text has not yet said how one was used.
        design = variant.facts.design
        new = bool(design and design.has_score and not record.design.has_score)
        yield from (replace(one, detail=not new) for one in described(record, variant, first.lead))
        if new and design and design.balances:
            yield say(
                "regress.methods.balance", see=["sensitivity"], design=say(f"methods.family.{design.family}")
            )
    if any(
        kind in ("similar", "narrowly_lost", "narrowly_gained")
        for c in found
        for _, kind in _judged(c)
        if kind != "similar" or not _listed(c)
    ):
        yield Paragraph("sensitivity.similar")
        yield detail(
            "sensitivity.methods.similar",
            of_estimate=100 * SHARE_OF_ESTIMATE,
            of_interval=100 * SHARE_OF_INTERVAL,
            ratio=first.lead.is_ratio,
        )


def results(brief: Brief[Results]) -> Items:
    record = brief.record
    found = contrasts(record)
    statements = [s for contrast in found for s in _estimates(record, contrast)]
    statements += [*_cautions(record, found), *_without_estimate(record, found)]
    yield Heading("sensitivity.heading", slots={"n": len(record.sensitivity) + bool(record.unmeasured)})
    yield from pointing(statements, "sensitivity-forest", "sensitivity")
    if record.unmeasured:
        yield Paragraph("unmeasured")
        yield from unmeasured.statements(record)


def _named(
    record: Results, variants: list[Varied], numbers: list[list[Statement]] | None = None
) -> Statement:
    if len(variants) > MOST_NAMED:
        return say("sensitivity.counted", n=len(variants))
    used = [names(record)[variant.name] for variant in variants]
    if numbers:
        used = [say("repeat.with_numbers", name=a, numbers=b) for a, b in zip(used, numbers, strict=True)]
    elif any({"covariates", "estimator"} & {*variant.facts.changes} for variant in variants[:-1]):
        # The next name would read as one more covariate.
        used[1:] = [say("changes.using", used=one) for one in used[1:]]
    return say("sensitivity.named", n=len(variants), used=used)


def _listed(contrast: Contrast, lone: bool = False) -> list[tuple[Varied, str]]:
    """A few estimates of the primary measure are given one by one. Each is named, so a conditional one may join."""
    lead = contrast.lead
    same = [
        (v, kind)
        for v, kind in _judged(contrast)
        if v.effect and not v.redefined and (v.effect.measure, v.effect.time) == (lead.measure, lead.time)
    ]
    # One alone that changes the finding has a sentence of its own.
    told = len(same) == 1 and not lone and (same[0][0].standing != "holds" or same[0][1] in RESIZED)
    return same if len(same) <= MOST_GIVEN and not told else []


def _each(record: Results, contrast: Contrast, where: str) -> Statement:
    listed = _listed(contrast, lone=True)
    plain = all(v.same_scale for v, _ in listed)
    return say(
        f"sensitivity.{where}.each",
        group=which_group(record, contrast.group),
        measure=measure_of(record, record.by_role[0], contrast.lead, qualified=plain),
        estimates=[say("sensitivity.estimate", e=v.effect, used=names(record)[v.name]) for v, _ in listed],
        primary=contrast.primary.effect,
        n=len(listed),
    )


def _estimates(record: Results, contrast: Contrast) -> Iterator[Statement]:
    """Those on the primary scale, each or as a range, and then by name those that call for comment."""
    outcome, judged, group = record.by_role[0], _judged(contrast), which_group(record, contrast.group)
    alike = [(variant, kind) for variant, kind in judged if variant.alike]
    effects = sorted((v.effect for v, _ in alike if v.effect), key=lambda e: e.estimate)
    if listed := _listed(contrast):
        alike = listed
        yield _each(record, contrast, "results")
    agreeing = [(v, kind) for v, kind in alike if v.standing == "holds"]
    if len(alike) > 1 and not listed:
        held = "significant" if contrast.verdict in SIGNIFICANT else "inconclusive"
        yield say(
            "sensitivity.results.range",
            held=held if agreeing == alike else "other",
            group=group,
            n=len(alike),
            of_more=len(judged) < len(contrast.variants),
            others_differ=len(alike) < len(judged),
            redefined=any(v.redefined for v, _ in judged),
            measure=measure_of(record, outcome, contrast.lead),
            low=effects[0],
            high=effects[-1],
            primary=contrast.primary.effect,
        )
    if listed or len(alike) > 1:
        judged = [(v, kind) for v, kind in judged if (v, kind) not in agreeing or kind in RESIZED]
    told = bool(listed) or len(alike) > 1 or len(record.outcomes) == 1  # which outcome is meant
    for kind in (*CHANGED, *KEPT):
        for redefined, same_scale in product((False, True), (True, False)):
            sized = kind not in ("significant", "inconclusive")  # those two hold on any scale
            if these := [
                v
                for v, own in judged
                if (own, v.redefined, v.same_scale or not sized) == (kind, redefined, same_scale)
            ]:
                # At the margin, the test is needed beside the interval.
                given = (these[0], kind) in listed and kind != "borderline"
                numbers = [
                    figures(record, v.outcome, v.effect, beside=contrast.lead) for v in these if v.effect
                ]
                yield say(
                    f"sensitivity.results.{kind}",
                    group=group,
                    o=None if told or redefined else outcome,
                    analyses=_named(record, these, None if given else numbers),
                    significant=contrast.verdict in SIGNIFICANT,
                    primary=contrast.primary.effect if len(alike) < 2 else None,
                )
                told = not redefined


def _aim(facts: Results | Sensitivity) -> tuple[str | None, list[Criterion]]:
    """Whom it set out to describe, whoever was then lost. A conditional estimate is for everyone."""
    aim = facts.design.estimand.target if facts.design else None
    return "ate" if aim == "conditional" else aim, facts.g_methods.subset if facts.g_methods else []


def _elsewhere(record: Results, judged: list[tuple[Varied, str]]) -> Iterator[Statement]:
    """Another aim is always told; other people with the same aim, only if the finding changed."""
    moved = {v.name for v, kind in judged if not v.same_target and kind in (*CHANGED, *RESIZED)}
    these = list({v.name: v for v, _ in judged if v.name in moved or _aim(v.facts) != _aim(record)}.values())
    if not these:
        return
    whom = [
        terms.target(v.facts.design, _aim(v.facts)[1])
        if v.facts.design and not v.facts.criteria and _aim(v.facts) != _aim(record)
        else None
        for v in these
    ]
    every = len(these) == len(record.sensitivity)
    yield say(
        "sensitivity.results.elsewhere",
        analyses=say("sensitivity.these", n=len(these)) if every else _named(record, these),
        each=[]
        if None in whom
        else whom[:1]
        if all(_aim(v.facts) == _aim(these[0].facts) for v in these)
        else whom * (len(whom) == 2),
        used=[names(record)[v.name] for v in these],
        primary=terms.target(record.design, _aim(record)[1]),
        n=len(these),
    )


def _leaves_imbalance(record: Results, variant: Sensitivity) -> bool:
    """Under the study's own design, what it set out not to balance and what the paper has told already are no news."""
    known = {*variant.dropped, *variant.regressed_on}
    if set(variant.changes) <= set(OF_DATA):
        known |= {variable.name for variable in record.imbalanced("after")}.difference(variant.added)
    return bool(set(variant.imbalanced) - known)


def _cautions(record: Results, found: list[Contrast]) -> Iterator[Statement]:
    judged = [pair for contrast in found for pair in _judged(contrast)]
    used = list({variant.name: variant for variant, _ in judged}.values())
    yield from _elsewhere(record, judged)
    these = {
        "unreliable": [v for v in used if v.facts.unreliable],
        "identical": [v for v in found[0].variants if v.standing == "identical"],
    }
    if imbalanced := [v for v in used if _leaves_imbalance(record, v.facts)]:
        numbers = [
            [
                say(
                    "sensitivity.imbalance",
                    n=len(v.facts.imbalanced),
                    worst=v.facts.imbalanced[0],
                    largest=v.facts.largest,
                    disjoint=bool(v.facts.largest and v.facts.largest.disjoint),
                )
            ]
            for v in imbalanced
        ]
        yield say(
            "sensitivity.results.imbalanced", analyses=_named(record, imbalanced, numbers), n=len(imbalanced)
        )
    for key, variants in these.items():
        if variants:
            yield say(f"sensitivity.results.{key}", analyses=_named(record, variants), n=len(variants))


def _without_estimate(record: Results, found: list[Contrast]) -> Iterator[Statement]:
    each = [[reason(variant) for variant in contrast.variants] for contrast in found]
    shared = all(reasons == each[0] for reasons in each)
    for contrast, reasons in zip(found[:1] if shared else found, each, strict=False):
        parts = [
            because(_named(record, [v for v in contrast.variants if reason(v) == why]), why)
            for why in dict.fromkeys(filter(None, reasons))
        ]
        if parts:
            yield say("repeat.no_estimate", parts=parts, group=None if shared else contrast.group)


def summed_up(contrast: Contrast) -> tuple[str, list[Varied]]:
    """What the analyses show as a whole, and which of them show it."""
    judged = _judged(contrast)
    found = {kind for _, kind in judged}

    def having(*kinds: str) -> list[Varied]:
        return [variant for variant, kind in judged if kind in kinds]

    if not found:
        return "none", []
    if contrast.verdict not in (*SIGNIFICANT, "inconclusive"):
        return "gained" if "significant" in found else "none", having("significant")
    if "reversed" in found:
        return "reversed", having("reversed")
    if changed := found.intersection(CHANGED) - {"borderline"}:
        way = "lost" if contrast.verdict in SIGNIFICANT else "gained"
        return f"narrowly_{way}" if changed == {f"narrowly_{way}"} else way, having(*changed)
    if "borderline" in found:
        return "borderline", having("borderline")
    if found == {"similar"}:
        return "similar", having(*found)
    return "significant" if contrast.verdict in SIGNIFICANT else "inconclusive", having(*found)


def _share(record: Results, contrast: Contrast, these: list[Varied], by_name: bool) -> Statement:
    """ "2 of 3 sensitivity analyses", and `by_name` which they were, if they are few."""
    n, total, reasons = len(these), len(_judged(contrast)), set(map(reason, contrast.variants)) - {None}
    left = "masked" if "masked" in reasons else "failed" if reasons else "none"
    if n < total:
        form = "some"
    elif total == 1:
        form = "only" if reasons or (by_name and len(contrast.variants) == 1) else "one"
    else:
        form = (
            "counted" if total < len(contrast.variants) and not reasons else "both" if total == 2 else "all"
        )
    share = say("sensitivity.share", form=form, n=n, total=total, which=say("sensitivity.which", left=left))
    if by_name and n <= 2:
        return say("sensitivity.share_named", share=share, used=[names(record)[v.name] for v in these])
    return share


def _other_outcomes(these: list[Varied]) -> Statement | None:
    """Which of the analyses that are counted were of another outcome."""
    own = [v.facts.outcome for v in these if v.redefined and v.facts.outcome]
    labels = list(dict.fromkeys(map(outcome_label, own)))
    if not own:
        return None
    return say("sensitivity.abstract.others", n=len(own), alone=len(these) == 1, labels=labels)


def abstract(brief: Brief[Results]) -> Iterator[Statement]:
    record = brief.record
    outcome, each = record.by_role[0], []
    for contrast in contrasts(record):
        kind, these = summed_up(contrast)
        n, redefined = len(these), any(v.redefined for v in these)
        if kind == "none":
            continue
        alike = [v.effect for v, _ in _judged(contrast) if v.effect and v.alike]
        alike.sort(key=lambda e: e.estimate)
        # That significance held says nothing of the size, so the estimates go with it: as a range, or by name.
        held = kind in ("significant", "inconclusive")
        ranged = held and len(alike) == n
        measure = measure_at(record, outcome, contrast.lead)
        statement = say(
            f"sensitivity.abstract.{kind}",
            o=outcome if len(record.outcomes) > 1 else None,
            analyses=_share(
                record, contrast, these, kind in CHANGED or (held and not ranged and not redefined)
            ),
            n=n,
            redefined=redefined,
            # A difference in risk has come between, which was not repeated.
            hazards=len(alike) == n and contrast.lead.measure == "hazard_ratio",
            others=_other_outcomes(these) if kind not in CHANGED or n > 2 else None,
            imbalanced=n > 1 and sum(_leaves_imbalance(record, v.facts) for v in these),
            size=say("sensitivity.span", measure=measure, low=alike[0], high=alike[-1], n=n)
            if ranged
            else None,
        )
        statement = statement.or_else(1 if kind in CHANGED else 5)
        if len(contrast.variants) == n == 1 and kind in CHANGED and not redefined and len(record.groups) == 2:
            yield _sole(record, contrast, kind).or_else(2, _sole(record, contrast, kind, 0).or_else(1))
        elif (
            (held or kind == "similar") and len(_listed(contrast, lone=True)) == n and len(record.groups) == 2
        ):
            resized = any(own in RESIZED for _, own in _judged(contrast))
            shorter = replace(statement, slots={**statement.slots, "group": None})
            yield _each(record, contrast, "abstract").or_else(
                *((6, shorter) if (ranged or not held) and not resized else (3, None))
            )
        else:
            each.append((contrast, statement))
    shared = len(each) == len(record.groups) - 1 and all(one == each[0][1] for _, one in each)
    for contrast, statement in each[:1] if shared else each:
        statement = replace(statement, slots={**statement.slots, "group": None if shared else contrast.group})
        yield statement if shared and each[1:] else _with_estimates(record, contrast, statement)


def _sole(record: Results, contrast: Contrast, kind: str, shown: int = 1) -> Statement:
    """The only sensitivity analysis, where it changed the finding."""
    (variant,) = contrast.variants
    assert variant.effect
    numbers = figures(record, variant.outcome, variant.effect, beside=contrast.lead)
    return say(
        "sensitivity.abstract.sole",
        used=names(record)[variant.name],
        o=record.by_role[0] if record.outcomes[1:] else None,
        found=say(f"sensitivity.abstract.found.{kind}"),
        numbers=numbers[: shown * (1 + (kind == "borderline"))],
    )


def _with_estimates(record: Results, contrast: Contrast, statement: Statement) -> Statement:
    """Those that are named give their estimates, if there is room."""
    (kind, these), share = summed_up(contrast), statement.slots["analyses"]
    if share.key != "sensitivity.share_named":
        return statement
    # At the margin, the test is needed beside the interval.
    shown = None if kind == "borderline" else 1
    used = [
        say(
            "sensitivity.with_estimate",
            name=names(record)[v.name],
            numbers=figures(record, v.outcome, v.effect, beside=contrast.lead)[:shown],
        )
        for v in these
        if v.effect
    ]
    share = replace(share, slots={**share.slots, "used": used})
    return replace(statement, slots={**statement.slots, "analyses": share}).or_else(2, statement)


def caveats(brief: Brief[Results]) -> Iterator[Caveat]:
    record = brief.record
    found = contrasts(record)
    kinds = {summed_up(c)[0] for c in found if c.verdict in (*SIGNIFICANT, "inconclusive")}
    moved = (v for c in found for v, kind in _judged(c) if kind in (*CHANGED, *RESIZED))
    slots = {"o": record.by_role[0], "redefined": any(v.redefined for v in moved)}
    if "reversed" in kinds:
        n = len({v.name for c in found for v, kind in _judged(c) if kind == "reversed"})
        yield Caveat("sensitivity_reversed", Weight.SERIOUS, {**slots, "n": n}, told=True)
    elif changed := kinds.intersection(CHANGED):
        close = all(
            v.effect and c.primary.effect and v.same_scale and similar(v.effect, c.primary.effect)
            for c in found
            for v, _ in _judged(c)
        )
        narrow = close and not changed & {"lost", "gained"}
        # Where half of them or more disagree, the primary result alone would mislead.
        kind, these = summed_up(found[0])
        most = not found[1:] and kind != "borderline" and 2 * len(these) >= len(_judged(found[0]))
        if most:
            slots |= {
                "gained": kind.endswith("gained"),
                "timed": record.by_role[0].traits.summary == "curve" and not record.g_methods,
                "analyses": _share(record, found[0], these, by_name=True),
            }
        yield Caveat(
            "sensitivity_differs"
            if most
            else "sensitivity_threshold"
            if narrow
            else "sensitivity_significance",
            Weight.SERIOUS if most else Weight.MODERATE,
            slots,
            told=True,
        )
    elif any(kind == "turned" for contrast in found for _, kind in _judged(contrast)):
        yield Caveat("sensitivity_turned", Weight.MINOR, slots)
    elif any(kind in RESIZED for contrast in found for _, kind in _judged(contrast)):
        yield Caveat("sensitivity_size", Weight.MINOR, slots)
