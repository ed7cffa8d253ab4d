"""Settings given by their whole path, as in `covariates.age.missing: [999]`.

Such a line fits at the end of any study file, however its sections are laid out.
"""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from reporter.doubts import Setting

# Sections that may be written as one value, and the setting which that value is.
_SHORT_FOR = {("data",): "path", ("people",): "plural", ("longitudinal", "outcome"): "column"}


def amended(study: Mapping[str, Any], settings: Iterable[Setting]) -> dict[str, Any]:
    """A copy of a study, given as a dict, with the settings of an answer in it."""
    copy = deepcopy(dict(study))
    for setting in settings:
        put(copy, ".".join(setting.path), deepcopy(setting.value))
    return copy


def put(study: dict[str, Any], dotted: str, value: Any) -> tuple[str, ...]:
    """Adds to a list, or replaces any other value. Returns the keys that lead to it."""
    section, parts, path = study, dotted.split("."), tuple[str, ...]()
    while True:
        # A column's name may itself hold dots.
        known = (end for end in range(len(parts), 0, -1) if ".".join(parts[:end]) in section)
        end = max(len(parts) - 1, 1) if path == ("columns",) else next(known, 1)
        key, parts = ".".join(parts[:end]), parts[end:]
        path += (key,)
        if not parts:
            break
        section[key] = _opened(section.get(key), path)
        section = section[key]
    before = section.get(key)
    if key == "merge" and isinstance(before, dict) and isinstance(value, dict):
        value = before | value
    if isinstance(value, list) and before is not None and not isinstance(before, dict):
        before = before if isinstance(before, list) else [before]
        value = before + [item for item in value if item not in before]
    section[key] = value
    return path


def _opened(section: Any, path: tuple[str, ...]) -> dict[str, Any]:
    if isinstance(section, dict):
        return dict(section)  # a copy, since one dict may stand for several sections
    if isinstance(section, list):
        return {str(name): {} for name in section}
    return {_SHORT_FOR[path]: section} if section and path in _SHORT_FOR else {}
