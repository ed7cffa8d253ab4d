"""From a data file to a finished propensity-score manuscript.

The verbs of the command line: `init`, `design`, `build`, `render`, `verify` and `audit`.
Bad input raises `ReporterError`; its subclass `DoubtfulData` lists the questions that the data raise.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from reporter.errors import DoubtfulData, ReporterError

if TYPE_CHECKING:
    from reporter.verbs.auditing import audit
    from reporter.verbs.pipeline import build, design, render
    from reporter.verbs.starting import init
    from reporter.verbs.verifying import verify

__all__ = ["DoubtfulData", "ReporterError", "audit", "build", "design", "init", "render", "verify"]
_VERBS = {
    "init": "starting",
    "design": "pipeline",
    "build": "pipeline",
    "audit": "auditing",
    "render": "pipeline",
    "verify": "verifying",
}


class _Package(ModuleType):
    """Imports a verb on first use, so that `import reporter` costs nothing."""

    def __getattr__(self, name: str) -> Any:
        if name not in _VERBS:
            raise AttributeError(f"module 'reporter' has no attribute {name!r}")
        return getattr(import_module(f"reporter.verbs.{_VERBS[name]}"), name)

    def __setattr__(self, name: str, value: Any) -> None:
        # Importing the subpackage `audit` or `render` would otherwise hide the verb of that name.
        if not (name in _VERBS and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
