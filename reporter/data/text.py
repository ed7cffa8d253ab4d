"""When two pieces of text count as the same, and how messages quote them."""

import unicodedata
from collections.abc import Iterable, Sequence

from reporter.errors import did_you_mean

# Full-width forms alone: NFKC would also turn 10² into 102.
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_INVISIBLE = [*range(9), *range(14, 28), 0x7F, *map(ord, "\u200b\u200e\u200f\u2060\ufeff")]
_PLAIN = _HALF_WIDTH | dict.fromkeys(_INVISIBLE)

# Spreadsheets write their booleans in the language of the machine.
TRUE_FALSE = dict.fromkeys(("1", "true", "wahr", "vrai", "verdadero", "vero"), 1) | dict.fromkeys(
    ("0", "false", "falsch", "faux", "falso"), 0
)
YES_NO = (
    TRUE_FALSE
    | dict.fromkeys(("yes", "y", "ja", "oui", "sí", "有", "有り", "あり", "はい", "是"), 1)
    | dict.fromkeys(("no", "n", "nein", "non", "無", "无", "無し", "なし", "いいえ", "否"), 0)
)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_PLAIN).split())


def fold(text: str) -> str:
    """Without differences of case, width and spacing."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def listed(items: Sequence[object], most: int = 8) -> str:
    shown = ", ".join(str(item)[:60] for item in items[:most])
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown


def nearest(typed: str, names: Iterable[str]) -> str:
    return did_you_mean(typed, names, key=fold)
