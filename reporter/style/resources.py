"""The shipped templates and references."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# Inside the package in a wheel, and beside it in a checkout.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


def shipped_references() -> dict[str, str]:
    """Each BibTeX entry, by its key."""
    text = "\n".join(path.read_text("utf-8") for path in sorted(TEMPLATES.glob("references/*.bib")))
    return {entry[1]: entry[0] for entry in re.finditer(r"^@\w+\{(\w+),.*?^\}", text, re.M | re.S)}
