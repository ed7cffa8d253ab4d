"""Bytes to text, for study files, data files and manuscripts alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from charset_normalizer import from_bytes

from reporter.errors import StudyError

ENCODINGS = {
    "utf_8": "Unicode",
    "utf_16": "Unicode",
    "cp932": "Japanese",
    "gb18030": "simplified Chinese",
    "cp950": "traditional Chinese",
    "cp949": "Korean",
    "cp1252": "Western European",
    "cp1250": "Central European",
}
COMMONEST = tuple(name for name in ENCODINGS if name not in ("cp949", "cp1250"))
LARGE_BYTES = 10_000_000  # each encoding tried costs a pass over the file
# The library's measure of disorder. On tables with few words, the true reading scored up to 0.2 worse than
# a false one, so a smaller lead tells nothing.
CLEAR_LEAD = 0.3
CLEAR_LEAD_IN_PROSE = 0.05


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    possible: tuple[str, ...] = ()  # if the library cannot tell: every encoding that fits, with this one

    def readings(self, pieces: Sequence[str]) -> dict[str, list[str]]:
        """Pieces of the text in each possible encoding; empty if there is nothing to choose."""
        raw = [piece.encode(self.encoding, "replace") for piece in pieces if not piece.isascii()]
        found = {name: [piece.decode(name, "replace") for piece in raw] for name in self.possible}
        agree = len(found) > 1 and len(set(map(tuple, found.values()))) == 1
        return {} if agree or not raw else found


def decode_prose(raw: bytes, file: object) -> str:
    """A study file or an author's text."""
    try:
        decoded = decode(raw, among=COMMONEST, lead=CLEAR_LEAD_IN_PROSE)
    except UnicodeError:
        raise StudyError(f"{file} is not a text file. Save it as plain text, in UTF-8.") from None
    if readings := decoded.readings(decoded.text.replace("\n", " ").split(" ")):
        shown = "; ".join(
            f"{' '.join(words[:3])[:40].strip()} ({ENCODINGS[name]})" for name, words in readings.items()
        )
        raise StudyError(
            f"{file} does not say how its text is encoded. It may read: {shown}. Save it in UTF-8."
        )
    return decoded.text


def decode(
    raw: bytes,
    encoding: str | None = None,
    expected: Sequence[str] = (),
    among: Sequence[str] = (),
    lead: float = CLEAR_LEAD,
) -> Decoded:
    """Raises UnicodeError, or LookupError for an unknown `encoding`. The text should hold `expected`."""
    if encoding:
        return Decoded(raw.decode(encoding).removeprefix("\ufeff"), encoding)
    among = among or (COMMONEST if len(raw) > LARGE_BYTES else tuple(ENCODINGS))
    # Left to its scores, the library reads valid UTF-8 such as "≥65 years" as cp1252. With no threshold it
    # lists every encoding that decodes the bytes, best first. Preemptively, it would take a study's line
    # "encoding: cp932" to be about the study file itself.
    matches = {
        next(name for name in ENCODINGS if name in match.could_be_from_charset): match
        for match in from_bytes(
            raw, cp_isolation=list(among), threshold=float("inf"), preemptive_behaviour=False
        )
    }
    if not matches:
        raise UnicodeError
    if unicode := next((name for name in ("utf_8", "utf_16") if name in matches), None):
        return Decoded(str(matches[unicode]), unicode)
    words = [word for word in expected if not word.isascii()]
    known = [name for name, match in matches.items() if any(word in str(match) for word in words)]
    least = min(match.chaos for match in matches.values())
    possible = known or [name for name, match in matches.items() if match.chaos < least + lead]
    # These two differ in a few letters and nearly always tie. A tie goes to the far commoner.
    if {"cp1250", "cp1252"} <= set(possible) and matches["cp1252"].chaos <= matches["cp1250"].chaos:
        possible.remove("cp1250")
    sure = len(possible) == 1 and (known or least < CLEAR_LEAD)
    return Decoded(str(matches[possible[0]]), possible[0], () if sure else tuple(possible))
