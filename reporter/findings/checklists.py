"""STROBE and the checklist for propensity scores: what reports each item, and what is left to the author."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from reporter.findings.brief import Brief
from reporter.findings.methods.participants import design_is_named
from reporter.findings.terms import design_name
from reporter.record.longitudinal import AnyLongitudinal, AnyResults, LongitudinalResults
from reporter.record.results import Results

Names = tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """An anchor is a statement's key, a prefix of keys, or `own.<part>`; it is sought outside the abstract.

    `displays` are ids of tables and figures, perhaps with a `*`. `supply` and `confirm` are keys under `guidelines.needs`.
    """

    number: str
    anchors: Names = ()
    displays: Names = ()
    applies: bool = True
    in_title: bool = False
    in_abstract: bool = False
    supply: str | None = None
    confirm: str | None = None  # what the record cannot tell; it gives way to `supply`
    words: str | None = None  # the key of what to report, where that is not the number


ELIGIBILITY = (
    "methods.eligibility",
    "methods.population",
    "methods.missing.covariates",
    "methods.missing.exposure",
)
VARIABLES = ("methods.exposure", "methods.outcomes", "methods.covariates", "longitudinal.variables")
COVARIATES = ("methods.covariates", "longitudinal.fixed")
DESIGN = (
    "methods.matching",
    "methods.weighting",
    "methods.stratification",
    "methods.adjustment",
    "regress.design",
    "methods.g",
)
ANALYSIS = (
    "estimators",
    "regress.methods",
    "methods.g",
    "methods.significance",
    "longitudinal.analysis",
    "longitudinal.gee.model",
)
BALANCE = ("methods.balance.compared",)
COHORT = ("who.excluded", "who.cohort", "who.groups", "who.matched", "longitudinal.follow_up.analyzed")
LOST = ("found.missing", "found.rest.incomplete", "longitudinal.lost")
OUTCOMES = (
    "found",
    "over_time",
    "longitudinal.difference",
    "longitudinal.interaction",
    "longitudinal.course",
)
MISSING_COVARIATES = (
    "methods.missing.covariates",
    "methods.missing.exposure",
    "methods.eligibility.unknown",
    "methods.imputation",
)
_MISSING_REASONS = ("missing_treatment", "missing_covariates", "landmark_unknown")


def is_under(key: str, anchor: str) -> bool:
    return key == anchor or key.startswith(f"{anchor}.")


def guidelines(brief: Brief[AnyResults], printed: Collection[str]) -> dict[str, list[Entry]]:
    """`printed` holds the keys and ids of all that the paper has. A randomized trial gets neither list."""
    record = brief.record
    if isinstance(record, LongitudinalResults) and record.longitudinal.randomized:
        return {}
    paper = _Paper(brief, printed)
    found = {"strobe": [*_front(paper), *_methods(paper), *_results(paper), *_discussion(paper)]}
    if brief.cross_sectional:
        found["strobe"] = list(_without_follow_up(paper, found["strobe"]))
    if isinstance(record, Results) and record.design.has_score:
        found["propensity"] = list(_propensity(paper, record))
    return found


@dataclass(frozen=True)
class _Paper:
    brief: Brief[AnyResults]
    printed: Collection[str]

    @property
    def record(self) -> AnyResults:
        return self.brief.record

    @property
    def designed(self) -> Results | None:
        return self.record if isinstance(self.record, Results) else None

    @property
    def repeated(self) -> AnyLongitudinal | None:
        return self.record if isinstance(self.record, AnyLongitudinal) else None

    def has(self, *anchors: str) -> bool:
        return any(is_under(key, anchor) for key in self.printed for anchor in anchors)

    def own(self, entry: Entry, part: str, supply: str) -> Entry:
        """An item that rests on the author's text, which we cannot check."""
        written = self.has(f"own.{part}")
        return replace(entry, anchors=(*entry.anchors, f"own.{part}"), supply=None if written else supply)

    @property
    def excluded_as_missing(self) -> bool:
        """A value needed to judge eligibility counts too."""
        steps = self.record.flow.exclusions
        return any(step.n if step.reason in _MISSING_REASONS else step.unknown for step in steps)

    @property
    def gaps_in_baseline(self) -> bool:
        return any(arm.missing for v in self.record.variables if v.before for arm in v.before.arms)

    @property
    def lost_outcomes(self) -> bool:
        return bool(self.designed and any(outcome.lost for outcome in self.designed.outcomes))

    @property
    def imputed(self) -> bool:
        return bool(self.designed and self.designed.imputation)

    def missing_counts(self, number: str) -> Entry:
        excluded, repeated = self.excluded_as_missing, bool(self.repeated)
        shown = {
            "flow": excluded,
            "baseline": self.gaps_in_baseline,
            "missing-values": self.imputed,
            "outcomes": self.lost_outcomes,
            "observed": repeated,
        }
        anchors = (
            *["who.excluded"] * excluded,
            *LOST,
            "imputation.missing",
            "longitudinal.follow_up.dropouts",
        )
        return Entry(number, anchors, tuple(name for name in shown if shown[name]), any(shown.values()))


def _front(paper: _Paper) -> Iterator[Entry]:
    record, names_design = paper.record, paper.brief.lexicon.names_design
    # Without `study_type` we say only "observational", which names no design.
    typed, title = record.study_type, record.title or ""
    in_title = names_design(title) or bool(typed and typed.casefold() in title.casefold())
    in_abstract = bool(typed) or names_design(record.submission.text.get("abstract_setting", ""))
    supply = None if in_title or in_abstract else "design_name"
    yield Entry("1a", in_title=in_title, in_abstract=in_abstract, supply=supply)
    yield Entry("1b", in_abstract=True, supply=None if paper.brief.wrote("abstract_setting") else "setting")
    yield paper.own(Entry("2"), "introduction", "introduction")
    yield paper.own(Entry("3", in_abstract=True, confirm="hypotheses_stated"), "introduction", "hypotheses")


def _methods(paper: _Paper) -> Iterator[Entry]:
    designed, repeated, own = paper.designed, paper.repeated, paper.own
    described = Entry("4", ("methods.study_type", *(ELIGIBILITY if designed else ())))
    if paper.record.study_type and not design_is_named(paper.brief):
        yield described
    else:
        yield own(replace(described, confirm="design_described"), "setting", "design")
    yield own(Entry("5", confirm="setting_given"), "setting", "setting")
    yield own(Entry("6a", ELIGIBILITY, confirm="source_given"), "setting", "source")
    yield Entry(
        "6b", ("methods.matching", "who.matched"), applies=bool(designed and designed.design.matching)
    )
    yield own(Entry("7", VARIABLES, ("definitions",)), "definitions", "definitions")
    yield own(Entry("8"), "definitions", "measurement")
    against_bias = (
        "methods.score",
        *DESIGN,
        "unmeasured.methods",
        "longitudinal.fixed",
    )
    yield Entry("9", against_bias)
    yield own(Entry("10", ELIGIBILITY, ("flow",), confirm="size_explained"), "setting", "size")
    yield Entry(
        "11", (*COVARIATES, "methods.score.terms", "regress.linear", "longitudinal.coding"), ("score-model",)
    )
    yield Entry("12a", ("methods.score", *DESIGN, *ANALYSIS))
    yield Entry("12b", ("subgroups.methods",), applies=bool(designed and designed.subgroups))
    excluded, gaps = paper.excluded_as_missing, paper.gaps_in_baseline
    yield Entry(
        "12c",
        (
            *MISSING_COVARIATES,
            "methods.missing",
            "longitudinal.missing",
            "longitudinal.gee.missing",
            *["who.excluded"] * excluded,
        ),
        ("baseline",) * gaps,
        applies=excluded
        or gaps
        or paper.imputed
        or paper.lost_outcomes
        or bool(repeated)
        or paper.has("methods.missing.only_unused"),
    )
    yield _loss_to_follow_up(paper)
    further = ("sensitivity.methods", "unmeasured.methods", "longitudinal.mixture_model")
    yield Entry("12e", further, applies=paper.has(*further))


def _loss_to_follow_up(paper: _Paper) -> Entry:
    missing = ("outcomes", "weighted", "standardized", "complete_cases", "censoring_model")
    anchors = (
        *(f"methods.missing.{key}" for key in missing),
        *("methods.follow_up.last_seen", "methods.follow_up.cut_short", "caveats.censoring"),
        *(
            "longitudinal.missing.at_random",
            "longitudinal.missing.none",
            "longitudinal.gee.missing",
            "longitudinal.mixture_model",
        ),
    )
    confirm = "all_loss" if paper.has(*anchors) else "no_loss"
    return Entry("12d", anchors, confirm=None if paper.repeated else confirm)


def _results(paper: _Paper) -> Iterator[Entry]:
    record, designed, repeated = paper.record, paper.designed, paper.repeated
    outcomes = designed.by_role if designed else []
    yield Entry("13a", COHORT, ("flow", "outcomes"), confirm="no_earlier_stage")
    left_out = ("who.excluded", "who.trimmed", "who.matched.some", "who.in_strata", *LOST)
    yield Entry("13b", left_out, ("flow",) * paper.has(*left_out), confirm="no_earlier_exclusion")
    yield Entry("13c", displays=("flow",))
    yield Entry("14a", ("who.described",), ("baseline",), supply=None if record.variables else "description")
    yield paper.missing_counts("14b")
    if repeated:
        yield Entry("14c", ("longitudinal.follow_up.measurements",), ("observed",))
    elif outcomes and outcomes[0].median_follow_up:
        yield Entry("14c", ("found.events",))
    else:
        yield paper.own(Entry("14c", confirm="follow_up_given"), "setting", "follow_up")
    yield Entry("15", OUTCOMES, ("outcomes", "survival-*", "observed"))
    adjusted = repeated and record.groups and (designed or any(v.modeled for v in record.variables))
    estimates = ("outcomes", "all-estimates", "estimators", "means", "estimates")
    yield Entry("16a", (*COVARIATES, *OUTCOMES), estimates, supply="unadjusted" if adjusted else None)
    yield Entry("16b", displays=("strata",), confirm="boundaries")
    risks = [o for o in outcomes if o.traits.summary in ("risk", "curve")]
    absolute = any((e.measure, e.analysis) == ("risk_difference", "primary") for e in record.effects)
    curves = bool(designed and designed.design.balances and any(o.traits.summary == "curve" for o in risks))
    yield Entry(
        "16c",
        displays=(*["outcomes"] * absolute, "survival-*"),
        applies=bool(risks),
        supply=None if absolute or curves else "absolute_risks",
    )
    further = (
        *(f"{name}.results" for name in ("sensitivity", "subgroups", "unmeasured", "bayesian")),
        *("g.comparison", "longitudinal.mixture", "longitudinal.comparison"),
    )
    shown: Names = ("sensitivity*", "subgroups*", "rosenbaum", "bayesian", "pattern-mixture", "models")
    shown += ("adjusted", "regression-*", "models-*")
    ran = designed and any(
        not e.within_primary and e.name not in ("regression", "balance_details", "representativeness")
        for e, _ in designed.optional
    )
    ran = ran or any(name == "adjusted" or name.startswith("regression-") for name in paper.printed)
    yield Entry("17", further, shown, applies=bool(ran) or paper.has(*further))


def _discussion(paper: _Paper) -> Iterator[Entry]:
    own = paper.own
    reach = tuple(
        f"caveats.{kind}"
        for kind in ("target", "target_overlap", "unmatched", "unmatched_risk", "some_unmatched")
    )
    yield own(Entry("18", ("own.conclusions",)), "discussion", "discussion")
    part = "limitations" if paper.has("own.limitations") else "discussion"
    yield own(Entry("19", ("caveats",), confirm="bias_discussed"), part, "limitations")
    yield own(Entry("20"), "discussion", "discussion")
    yield own(Entry("21", reach, confirm="settings_discussed"), "discussion", "other_settings")
    yield own(Entry("22", confirm="funders_given"), "declarations", "funding")


def _without_follow_up(paper: _Paper, entries: list[Entry]) -> Iterator[Entry]:
    """STROBE's list for cross-sectional studies, from that for cohorts."""
    for entry in entries:
        if entry.number == "6a":
            selection = Entry("6a", ELIGIBILITY, confirm="selection_given", words="selection")
            yield paper.own(selection, "setting", "selection")
        elif entry.number == "12d":
            yield Entry("12d", confirm="sampling", words="sampling")
        elif entry.number not in ("6b", "14c"):
            yield entry


def _propensity(paper: _Paper, results: Results) -> Iterator[Entry]:
    design, supplied = results.design, results.score.model == "supplied"
    matched, score = bool(design.matching), ("methods.score.model", "methods.score.supplied")
    named = not results.g_methods and design_name(results).key != "design_names.mahalanobis"
    yield Entry("1", in_abstract=named, confirm=None if named else "score_named")
    yield Entry("9", DESIGN)
    yield Entry("12", (*DESIGN, *ANALYSIS))
    yield Entry("13", score, ("score-model",), confirm="supplied_model" if supplied else None)
    yield Entry(
        "14", ("methods.covariates",), ("baseline",), confirm="supplied_variables" if supplied else None
    )
    yield Entry("15", ("methods.covariates",), ("selection", "refinement"))
    yield Entry("16", ("methods.matching", *BALANCE, *ANALYSIS, "methods.software"), applies=matched)
    yield Entry("17", BALANCE, applies=bool(design.weighting and design.balances))
    yield Entry(
        "18",
        ("methods.stratification",),
        ("strata", "strata-balance"),
        applies=bool(design.strata),
        supply=None if paper.has("strata-balance") else "strata_balance",
    )
    yield Entry("19", (*BALANCE, "unmeasured.results"), ("overlap",))
    excluded = paper.excluded_as_missing
    anchors = (*MISSING_COVARIATES, *["who.excluded"] * excluded)
    yield Entry("20", anchors, applies=excluded or paper.imputed)
    yield Entry("25.4", ("who.matched",), ("flow", "baseline"), applies=matched)
    yield Entry("28", displays=("baseline",))
    yield Entry("29", ("alike",), ("baseline", "love", "strata-balance"), applies=design.balances)
    yield paper.missing_counts("30")
