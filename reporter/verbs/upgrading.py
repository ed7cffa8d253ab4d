"""The defaults that have changed since a record was made, and the settings that bring them back."""

from collections.abc import Iterator

from reporter.record.design import DesignFacts
from reporter.record.longitudinal import AnyLongitudinal, AnyResults
from reporter.record.results import Results

CHANGED = {
    "order": "matching now takes the closest pair first",
    "bias_correction": "inexact matches are now corrected at any size",
    "strata": "the number of strata now follows from the scores",
    "small_sample": "intervals now allow for small samples",
}


def changed_defaults(record: AnyResults, now: AnyResults) -> list[str]:
    """For a record whose results are no longer what its study gives."""
    if record.provenance.versions.get("reporter") != "0.1.0":
        return []
    made = set(_as_made(now))
    return [advice for advice in _as_made(record) if advice not in made] or [
        "This folder was built by version 0.1.0, and the study has that version's settings. If nothing else "
        "changed, what differs is what the changelog lists as mended or new. Build again to take it."
    ]


def _as_made(record: AnyResults) -> Iterator[str]:
    if isinstance(record, AnyLongitudinal) and any(record.longitudinal.trajectories):
        yield (
            "This folder was built by version 0.1.0, which drew single people's series by default. To draw them "
            "again, add this setting under longitudinal: {trajectories: 12}"
        )
    if not isinstance(record, Results):
        return
    own = _settings(record.design)
    reasons = "; ".join(reason for key, reason in CHANGED.items() if key in own)
    yield (
        f"This folder was built by version 0.1.0, and defaults have changed: {reasons}. "
        f"To get its numbers again, add these settings under design: {_typed(own)}"
    )
    for variant in record.reviewer.sensitivity if record.reviewer else ():
        if variant.design and ("design" in variant.changes or _settings(variant.design) != own):
            yield f"Under the design of the sensitivity analysis “{variant.label}”: {_typed(_settings(variant.design))}"


def _settings(design: DesignFacts) -> dict[str, object]:
    found: dict[str, object] = {}
    if matching := design.matching:
        if matching.order == "largest" and matching.distance != "mahalanobis":
            found["order"] = matching.order
        found["bias_correction"] = matching.bias_corrected
        if matching.moments:
            found["moments"] = matching.moments
    if design.strata_asked:
        found["strata"] = design.strata_asked
    return found | {"small_sample": design.small_sample}


def _typed(settings: dict[str, object]) -> str:
    return "{" + ", ".join(f"{key}: {str(value).lower()}" for key, value in settings.items()) + "}"
