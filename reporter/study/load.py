"""From a study file, or a dict, to a validated study."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reporter.decoding import decode_prose
from reporter.errors import StudyError
from reporter.study.base import Fault
from reporter.study.longitudinal import AnyStudy
from reporter.study.tree import Keys, Unreadable, from_mapping, from_yaml
from reporter.study.validation import MAX_FAULTS_SHOWN, validate

MAX_BYTES = 500_000


@dataclass(frozen=True)
class StudyFile:
    study: AnyStudy
    path: Path | None  # None for a study given as a dict
    folder: Path  # where its relative paths start
    sha256: str
    lines: dict[Keys, int] = field(default_factory=dict, repr=False)

    def error(self, faults: Iterable[Fault]) -> StudyError:
        """An error that gives the file and line of faults found after loading."""
        return _error(self.path, [(_line(self.lines, fault.path), fault) for fault in faults])


def load_study(source: str | Path | Mapping[str, Any]) -> StudyFile:
    """Raises one StudyError that lists every fault."""
    path = None if isinstance(source, Mapping) else Path(source).expanduser().absolute()
    try:
        raw = _read(path) if path else b""
        tree = from_mapping(source) if isinstance(source, Mapping) else from_yaml(decode_prose(raw, source))
        if not isinstance(tree.data, dict):
            raise Unreadable("is not a study file. `reporter init DATA` writes one for a data file.")
    except Unreadable as error:
        place = (path.name if path else "The study") + (f", line {error.line}:" if error.line else "")
        raise StudyError(f"{place} {error}") from None
    study, faults = validate(tree.data)
    if study is None or tree.faults:
        raise _error(path, [*tree.faults, *((_line(tree.lines, fault.path), fault) for fault in faults)])
    hashed = raw if path else json.dumps(study.model_dump(mode="json", exclude_unset=True)).encode()
    folder = path.parent if path else Path.cwd()
    return StudyFile(study, path, folder, hashlib.sha256(hashed).hexdigest(), tree.lines)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise StudyError(
            f"The study file {path} cannot be opened: {error.strerror}. "
            "Check the path, or write a study file with `reporter init DATA`."
        ) from None
    if len(raw) > MAX_BYTES:
        raise Unreadable(f"is over {MAX_BYTES // 1000} kB, the limit for a study file. Is it the data file?")
    return raw


def _line(lines: dict[Keys, int], path: Keys) -> int | None:
    return next((lines[path[:end]] for end in range(len(path), 0, -1) if path[:end] in lines), None)


def _error(path: Path | None, faults: list[tuple[int | None, Fault]]) -> StudyError:
    faults = sorted(faults, key=lambda found: (found[0] is None, found[0]))
    count = "1 fault" if len(faults) == 1 else f"{len(faults)} faults"
    if len(faults) > MAX_FAULTS_SHOWN:
        count = f"more than {MAX_FAULTS_SHOWN} faults"
    report = [f"{path.name if path else 'The study'} has {count}:"]
    for line, fault in faults[:MAX_FAULTS_SHOWN]:
        keys = ".".join(key if isinstance(key, str) else str(key + 1) for key in fault.path)
        report.append(
            "  " + ": ".join(filter(None, [f"line {line}" if line else "", keys, fault.message.strip()]))
        )
    return StudyError("\n".join(report))
