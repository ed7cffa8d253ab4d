"""What the Methods of a mixed-model analysis must state, sought in the finished text."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from reporter.audit.appraise import MAX_QUOTES, audit_passages
from reporter.audit.checklist import ITEMS
from reporter.audit.document import passages
from reporter.audit.findings import Audit, Item
from reporter.audit.readers import read
from reporter.audit.tables.table import tables

DESIGN = "longitudinal"


@dataclass(frozen=True)
class _Need:
    title: str
    cue: str  # over a sentence's search form
    example: str


_PATTERNS = r"covariance (?:structure|pattern)|correlation structure"
_NEEDS = {
    "M1": _Need(
        "Fixed effects",
        r"fixed effects? (?:was|were|included|for)|(?:included|entered)\b.* as fixed effects"
        r"|terms (?:of|in) the model were",
        "The fixed effects were [group, time, and their interaction].",
    ),
    "M2": _Need(
        "Coding of time",
        r"\btime(?: scale,?)? was (?:not )?(?:coded|centered|modeled|treated as|entered)",
        "Time was coded as [months since the first visit].",
    ),
    "M3": _Need(
        "Random effects",
        r"random (?:intercept|slope|effect)s?\b.{0,60}\bfor\b|as (?:a )?random effect|working correlation",
        "The model had a random [intercept] for each [patient].",
    ),
    "M4": _Need(
        "Covariance patterns tried",
        rf"(?:compared|fitted|tried|considered)\b.*(?:{_PATTERNS})|(?:{_PATTERNS})s? were (?:compared|tried)",
        "We compared [these] covariance structures by [AIC].",
    ),
    "M5": _Need(
        "Reason for a mixed model",
        r"\bmodel\b.{0,40}\b(?:because|since|as) (?:it|this) (?:uses|can use|allows|enables|accounts|makes)",
        "We chose a mixed model because it uses [all available measurements].",
    ),
    "M6": _Need(
        "Missing data",
        r"missing (?:completely |not )?at random|missing (?:outcomes|values|data) were (?:not )?(?:imputed|handled)"
        r"|no (?:outcome )?(?:measurements|outcomes|data) were missing",
        "Missing outcomes were assumed to be missing at random.",
    ),
    "M7": _Need(
        "Software",
        r"(?:performed|analyzed|fitted|conducted) (?:with|in|using) .*(?:\b(?:reporter|python|r|sas|stata|spss)\b.*\d)",
        "Analyses were performed with [software and version].",
    ),
}
TITLES = ITEMS | {key: need.title for key, need in _NEEDS.items()}


class _MixedAudit(Audit):
    def _repr_html_(self) -> Any:
        """None, since the audit's page has places for Austin's items alone."""


def audit_longitudinal(path: Path) -> Audit:
    """Austin's items, where the text describes a propensity-score design, and then the mixed model's."""
    blocks = read(path)
    text = passages(blocks)
    audit = audit_passages(path.name, text, tables(blocks))
    items = dict(audit.items)
    for key, need in _NEEDS.items():
        hits = [p.evidence for p in text if p.zone == "methods" and re.search(need.cue, p.plain)]
        advice = f"State it in the Methods: “{need.example}”"
        items[key] = Item("reported", tuple(hits[:MAX_QUOTES])) if hits else Item("missing", advice=advice)
    design: Any = DESIGN if audit.design == "none" else audit.design
    return replace(_MixedAudit(**vars(audit)), design=design, items=items)
