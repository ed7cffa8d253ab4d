"""The author's Markdown. Names in it are looked up, and nothing in it is ever run."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from reporter.errors import StudyError, did_you_mean

# Each file, less its .md, and the key by which templates ask for it.
PARTS = {
    name: name
    for name in (
        *("importance", "abstract_setting", "introduction", "setting", "ethics", "definitions"),
        *("meaning", "discussion", "limitations", "conclusions", "declarations"),
    )
} | {"randomization": "longitudinal_randomization", "abstract_conclusion": "longitudinal_conclusion"}
FILES = {key: f"{name}.md" for name, key in PARTS.items()}
# These run on within a paragraph of ours.
INLINE = frozenset({"importance", "abstract_setting", "meaning", "longitudinal_conclusion"})
NAMES = "names.txt"

_COMMENT = re.compile(r"<!--.*?-->", re.S)
_LABEL = r"@(?:tbl|fig)-[\w-]*\w"
_TOKEN = re.compile(
    rf"""\\. | `[^`\n]*` | https?://[^\s\[\]{{}}]+
    | \{{\{{ (?P<name>[^{{}}]*) \}}\}}
    | \[ (?P<labels>{_LABEL}(?:\s*[;,]\s*{_LABEL})*) \] | (?<!\w)(?P<label>{_LABEL})
    | (?<!\w)@(?P<key>\w+(?:[:.\#$%&+?<>~/-]\w+)*)
    | (?P<stray>\{{\{{ | \{{\s*\w+(?:\.\w+)+\s*\}})""",
    re.X,
)
_REFUSED = {
    r"<!--": "This comment never ends. Close it with -->.",
    r"(?<!\\)!\[|\{#(?:tbl|fig)-": "Add your own figures and numbered tables to the Word file, at the end.",
    r"(?:\A|(?<=\n\n))---[ \t]*\n[\w\"'-]+:": "Remove this block of settings. They belong in the study file.",
    # Left open, either would take in the generated text that follows.
    r"^[ \t]*(?::::|```|~~~)": "Fenced blocks are not supported. Remove this line.",
}


@dataclass(frozen=True)
class OwnText:
    """One file. `place` names it in messages."""

    place: str
    typed: str

    @property
    def text(self) -> str:
        """Without comments, on the same lines."""
        return _COMMENT.sub(lambda comment: "\x00" * comment[0].count("\n"), self.typed)

    def found(self, kind: str) -> Iterator[tuple[str, str]]:
        """Each `name` or citation `key`, with its place."""
        for token in _TOKEN.finditer(self.text):
            if token[kind] is not None:
                yield token[kind].strip(), self._line(token)

    def faults(self, names: Collection[str], labels: Collection[str]) -> Iterator[str]:
        text, more = self.text, f"{NAMES}, in the output folder of a build, lists them all."
        for pattern, advice in _REFUSED.items():
            if found := re.search(pattern, text, re.M):
                yield f"{self._line(found)}: {advice}"
        for name, line in self.found("name"):
            if name not in names:
                yield f"{line}: there is no result {name}.{did_you_mean(name, names, 0)} {more}"
        for token in _TOKEN.finditer(text):
            if token["stray"]:
                yield f"{self._line(token)}: a result's name goes between double braces: {{{{ n.cohort }}}}."
            for label in _labels(token):
                if label not in labels:
                    yield f"{self._line(token)}: there is no @{label}.{did_you_mean(label, labels, 0)} {more}"

    def filled(self, values: Mapping[str, str], ref: Callable[..., str]) -> str:
        def fill(token: re.Match[str]) -> str:
            if token["name"] is not None:
                return values[token["name"].strip()]
            labels = _labels(token)
            named = str(ref(*(label.partition("-")[2] for label in labels))) if labels else token[0]
            return f"({named})" if token["labels"] else named

        return _TOKEN.sub(fill, self.text).replace("\x00", "")

    def _line(self, found: re.Match[str]) -> str:
        before = found.string[: found.start()]
        number = 1 + before.count("\n") + before.count("\x00")
        return f"{self.place}, line {number}"


def as_part(text: str, part: str) -> str:
    """Its headings go below ours, and a first one that repeats ours is dropped."""
    text = re.sub(r"^(\S.*)\n=+[ \t]*$", r"# \1", text.strip(), flags=re.M)
    text = re.sub(rf"\A#+ +{part}[ \t]*(?:\n|\Z)", "", text, flags=re.I).strip()
    # Every file may have its own footnote 1.
    text = re.sub(r"(?<!\\)\[\^(?=[^\s\]]+\])", f"[^{part}-", text)
    if part in INLINE:
        return re.sub(r"[ \t\n]+", " ", re.sub(r"^#+ .*", "", text, flags=re.M)).strip()
    # Pandoc sees a heading only after a blank line.
    text = re.sub(r"\n*^(#+ .*)\n*", r"\n\n\1\n\n", text, flags=re.M).strip()
    return re.sub(r"^(?=#{1,5} )", "#", text, flags=re.M) if re.search(r"^# ", text, re.M) else text


def is_blank(typed: str) -> bool:
    return not re.sub(r"^#+ .*", "", _COMMENT.sub("", typed), flags=re.M).strip()


def refuse(faults: Iterable[str]) -> None:
    if found := list(faults):
        raise StudyError("\n".join(found))


def _labels(token: re.Match[str]) -> list[str]:
    return [label[1:] for label in re.findall(_LABEL, token["labels"] or token["label"] or "")]
