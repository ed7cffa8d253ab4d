"""The sensitivity analyses: whether their estimates agree with the primary one, in size and in significance."""

from collections.abc import Iterator
from dataclasses import replace

from reporter.findings import unmeasured
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight
from reporter.findings.contrasts import Contrast, Varied, contrasts
from reporter.findings.estimates import SIGNIFICANT
from reporter.findings.repeats import (
    MOST_NAMED,
    SHARE_OF_ESTIMATE,
    SHARE_OF_INTERVAL,
    figures,
    measure_at,
    measure_of,
    pointing,
    reason,
    similar,
    which_group,
)
from reporter.findings.statements import Heading, Items, Paragraph, Statement, detail, say
from reporter.findings.variants import described
from reporter.record.results import Results

# How an estimate stands beside the primary one, the gravest first. These change its significance:
CHANGED = ("reversed", "other_side", "lost", "narrowly_lost", "gained", "narrowly_gained", "borderline")
# And these do not, or there was none to change.
KEPT = ("resized", "significant", "inconclusive", "similar")


def agreement(contrast: Contrast, variant: Varied) -> str:
    """One of CHANGED or KEPT, for an analysis that gave an estimate of its own."""
    own, primary, standing = variant.effect, contrast.primary.effect, variant.standing
    assert own
    close = bool(primary and variant.same_scale and similar(own, primary))
    if standing == "holds" and primary:
        if close:
            return "similar"
        if variant.same_scale and not primary.ci[0] <= own.estimate <= primary.ci[1]:
            return "resized"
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
    labels = [say("sensitivity.label", label=variant.name) for variant in first.variants]
    yield say("sensitivity.methods.analyses", o=record.by_role[0], n=len(labels), labels=labels)
    yield detail("sensitivity.methods.repeated", imputed=bool(record.imputation), n=len(labels))
    for variant in first.variants:
        yield Paragraph("sensitivity.variant")
        yield from described(record, variant, first.lead)
    if any(kind in ("similar", "narrowly_lost", "narrowly_gained") for c in found for _, kind in _judged(c)):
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
    statements += [*_cautions(found), *_without_estimate(record, found)]
    yield Heading("sensitivity.heading", slots={"n": len(record.sensitivity) + bool(record.unmeasured)})
    yield from pointing(statements, "sensitivity-forest", "sensitivity")
    if record.unmeasured:
        yield Paragraph("unmeasured")
        yield from unmeasured.statements(record)


def _named(variants: list[Varied], names: list[Statement] | None = None) -> Statement:
    if len(variants) > MOST_NAMED:
        return say("sensitivity.counted", n=len(variants))
    names = names or [say("sensitivity.label", label=variant.name) for variant in variants]
    return say("sensitivity.named", n=len(variants), labels=names)


def _estimates(record: Results, contrast: Contrast) -> Iterator[Statement]:
    """The range of those on the primary scale, and then by name those that it does not account for."""
    outcome, judged, group = record.by_role[0], _judged(contrast), which_group(record, contrast.group)
    alike = [(variant, kind) for variant, kind in judged if variant.same_scale]
    effects = sorted((v.effect for v, _ in alike if v.effect), key=lambda e: e.estimate)
    if len(alike) > 1:
        agreeing = [(v, kind) for v, kind in alike if v.standing == "holds"]
        held = "significant" if contrast.verdict in SIGNIFICANT else "inconclusive"
        yield say(
            "sensitivity.results.range",
            held=held if agreeing == alike else "other",
            group=group,
            n=len(alike),
            of_more=len(judged) < len(contrast.variants),
            others_differ=len(alike) < len(judged),
            measure=measure_of(record, outcome, contrast.lead),
            low=effects[0],
            high=effects[-1],
            primary=contrast.primary.effect,
        )
        judged = [(v, kind) for v, kind in judged if (v, kind) not in agreeing or kind == "resized"]
    for kind in (*CHANGED, *KEPT):
        for same_scale in (True, False):
            if these := [v for v, own in judged if (own, v.same_scale) == (kind, same_scale)]:
                names = [
                    say(
                        "repeat.with_numbers",
                        name=say("sensitivity.label", label=v.name),
                        numbers=figures(record, outcome, v.effect, beside=contrast.lead),
                    )
                    for v in these
                    if v.effect
                ]
                yield say(
                    f"sensitivity.results.{kind}",
                    group=group,
                    o=outcome if len(alike) < 2 else None,
                    analyses=_named(these, names),
                    other_measure=not same_scale,
                )


def _cautions(found: list[Contrast]) -> Iterator[Statement]:
    judged = [pair for contrast in found for pair in _judged(contrast)]
    used = list({variant.name: variant for variant, _ in judged}.values())
    apart = {v.name: v for v, kind in judged if not v.same_target and kind in (*CHANGED, "resized")}
    these = {
        "elsewhere": list(apart.values()),
        "unreliable": [v for v in used if v.facts.unreliable],
        "identical": [v for v in found[0].variants if v.standing == "identical"],
    }
    if imbalanced := [v for v in used if v.facts.imbalanced]:
        names = [
            say(
                "sensitivity.imbalance",
                label=v.name,
                n=len(v.facts.imbalanced),
                worst=v.facts.imbalanced[0],
                largest=v.facts.largest,
                disjoint=bool(v.facts.largest and v.facts.largest.disjoint),
            )
            for v in imbalanced
        ]
        yield say("sensitivity.results.imbalanced", analyses=_named(imbalanced, names))
    for key, variants in these.items():
        if variants:
            yield say(f"sensitivity.results.{key}", analyses=_named(variants), n=len(variants))


def _without_estimate(record: Results, found: list[Contrast]) -> Iterator[Statement]:
    each = [[reason(variant) for variant in contrast.variants] for contrast in found]
    shared = all(reasons == each[0] for reasons in each)
    for contrast, reasons in zip(found[:1] if shared else found, each, strict=False):
        parts = [
            say(
                "repeat.because",
                which=_named([v for v in contrast.variants if reason(v) == why]),
                why=say("repeat.reason", reason=why),
            )
            for why in dict.fromkeys(filter(None, reasons))
        ]
        if parts:
            yield say("repeat.no_estimate", parts=parts, group=None if shared else contrast.group)


def summed_up(contrast: Contrast) -> tuple[str, int]:
    """What the analyses show as a whole, and in how many of them."""
    found = [kind for _, kind in _judged(contrast)]
    if not found:
        return "none", 0
    if contrast.verdict not in (*SIGNIFICANT, "inconclusive"):
        return ("gained", found.count("significant")) if "significant" in found else ("none", 0)
    if "reversed" in found:
        return "reversed", found.count("reversed")
    changed = [kind for kind in found if kind in CHANGED and kind != "borderline"]
    if changed:
        way = "lost" if contrast.verdict in SIGNIFICANT else "gained"
        return f"narrowly_{way}" if set(changed) == {f"narrowly_{way}"} else way, len(changed)
    if "borderline" in found:
        return "borderline", found.count("borderline")
    if set(found) == {"similar"}:
        return "similar", len(found)
    return "significant" if contrast.verdict in SIGNIFICANT else "inconclusive", len(found)


def _share(contrast: Contrast, n: int) -> Statement:
    """ "2 of 3 sensitivity analyses"."""
    total, reasons = len(_judged(contrast)), set(map(reason, contrast.variants)) - {None}
    form = "one" if total == 1 else "all" if n == total else "some"
    left = "masked" if "masked" in reasons else "failed" if reasons else "none"
    return say("sensitivity.share", form=form, n=n, total=total, which=say("sensitivity.which", left=left))


def abstract(brief: Brief[Results]) -> Iterator[Statement]:
    record = brief.record
    outcome, each = record.by_role[0], []
    for contrast in contrasts(record):
        kind, n = summed_up(contrast)
        if kind == "none":
            continue
        alike = [v.effect for v, _ in _judged(contrast) if v.effect and v.same_scale]
        alike.sort(key=lambda e: e.estimate)
        ranged = kind in ("significant", "inconclusive") and len(alike) == n
        measure = measure_at(record, outcome, contrast.lead)
        statement = say(
            f"sensitivity.abstract.{kind}",
            o=outcome if len(record.outcomes) > 1 else None,
            analyses=_share(contrast, n),
            n=n,
            size=say("sensitivity.span", measure=measure, low=alike[0], high=alike[-1]) if ranged else None,
        )
        each.append((contrast.group, statement.or_else(1 if kind in CHANGED else 5)))
    shared = len(each) == len(record.groups) - 1 and all(one == each[0][1] for _, one in each)
    for group, statement in each[:1] if shared else each:
        yield replace(statement, slots={**statement.slots, "group": None if shared else group})


def caveats(brief: Brief[Results]) -> Iterator[Caveat]:
    record = brief.record
    found = contrasts(record)
    kinds = {summed_up(c)[0] for c in found if c.verdict in (*SIGNIFICANT, "inconclusive")}
    slots = {"o": record.by_role[0]}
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
        yield Caveat(
            "sensitivity_threshold" if narrow else "sensitivity_significance",
            Weight.MODERATE,
            slots,
            told=True,
        )
    elif any(kind == "resized" for contrast in found for _, kind in _judged(contrast)):
        yield Caveat("sensitivity_size", Weight.MINOR, slots)
