"""What an audit found."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from reporter.audit.pages import as_html

Design = Literal["matching", "weighting", "stratification", "outcome_model", "none", "unreadable"]
Status = Literal["reported", "missing", "not_applicable"]


@dataclass(frozen=True)
class Evidence:
    quote: str
    where: str


@dataclass(frozen=True)
class Item:
    status: Status
    evidence: tuple[Evidence, ...] = ()
    value: str | None = None
    advice: str | None = None


@dataclass(frozen=True)
class Flag:
    """A practice that is advised against, or numbers that cannot all be right."""

    code: str
    message: str
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True)
class Audit:
    """The findings for one manuscript. `reason` says why an unreadable file could not be read."""

    file: str
    design: Design
    items: dict[str, Item]
    design_evidence: tuple[Evidence, ...] = ()
    flags: tuple[Flag, ...] = ()
    number_checks: tuple[Flag, ...] = ()
    reason: str | None = field(default=None, kw_only=True)

    def item(self, key: str) -> Item:
        return self.items.get(key, Item("not_applicable"))

    @property
    def missing(self) -> list[str]:
        return [key for key, item in self.items.items() if item.status == "missing"]

    @property
    def complete(self) -> bool:
        """A design was found, and every item that it needs is reported."""
        return self.design not in ("none", "unreadable") and not self.missing

    @property
    def balance_tests(self) -> bool:
        return any(flag.code == "balance_tests" for flag in self.flags)

    @property
    def verdict(self) -> str:
        if self.reason:
            return self.reason
        if self.design == "none":
            return (
                "The text does not describe a comparison of groups by propensity score, so no item applies."
            )
        if self.complete:
            return "Complete: every item that applies is reported."
        return f"Incomplete. Not found: {', '.join(self.missing)}."

    def to_dict(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "design": self.design,
            "complete": self.complete,
            "balance_tests": self.balance_tests,
            "items": {key: _with_lists(item) for key, item in self.items.items()},
            "design_evidence": [asdict(evidence) for evidence in self.design_evidence],
            "flags": [_with_lists(flag) for flag in self.flags],
            "number_checks": [_with_lists(flag) for flag in self.number_checks],
            "reason": self.reason,
        }

    def _repr_html_(self) -> str:
        return as_html("paper.html", audit=self)


def _with_lists(finding: Item | Flag) -> dict[str, Any]:
    return asdict(finding) | {"evidence": [asdict(evidence) for evidence in finding.evidence]}
