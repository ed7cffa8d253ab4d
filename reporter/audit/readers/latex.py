"""LaTeX source. Macros are not expanded and included files are not opened."""

import re

from reporter.audit.document import Block
from reporter.audit.readers.plain import paragraph, text_of

_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_OPTION = r"\*?(?:\[[^\]]*\])*"
_STRUCTURE = re.compile(
    rf"\\(?P<command>(?:sub)*section|paragraph){_OPTION}{_GROUP}"
    r"|\\begin\{(?P<environment>abstract|(?:sideways|long)?table\*?|figure\*?|thebibliography)\}"
    r"(?P<inside>.*?)\\end\{(?P=environment)\}",
    re.S,
)
_SYMBOLS = {
    "leq": "≤",
    "le": "≤",
    "geq": "≥",
    "ge": "≥",
    "pm": "±",
    "times": "×",
    "textless": "<",
    "chi": "χ",
}
_INLINE = [
    (rf"\\[a-z]*cite[a-z]*{_OPTION}\{{([^{{}}]*)\}}", r"[@\1]"),
    (rf"\\begin\{{tabular\}}{_OPTION}{_GROUP}|\\multi(?:column|row)\{{[^{{}}]*\}}\{{[^{{}}]*\}}", " "),
    (rf"\\(?:begin|end|label|includegraphics|bibliography\w*|[vh]space|todo){_OPTION}{_GROUP}", " "),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/(\2)"),
    (r"\\\\|\\[,; ]|~|(?<!\\)&", " "),
    (r"\\[A-Za-z]+\*?|(?<!\\)[${}]|\\[()\[\]-]", ""),
    (r"\\(.)", r"\1"),
    (r"---?", "–"),
]


def read_latex(raw: bytes) -> list[Block]:
    source = re.sub(r"(?<!\\)%.*\n?", "", text_of(raw))
    title = re.search(rf"\\title{_OPTION}{_GROUP}", source)
    blocks = [Block("title", _inline(title[1]))] if title else []
    body = source.split(r"\begin{document}")[-1].split(r"\end{document}")[0]
    position = 0
    for match in _STRUCTURE.finditer(body):
        _prose(body[position : match.start()], blocks)
        position = match.end()
        if command := match["command"]:
            level = 4 if command == "paragraph" else 1 + command.count("sub")
            blocks.append(Block("heading", _inline(match[2]), level))
        elif match["environment"] == "abstract":
            text = _inline(match["inside"])
            blocks += [Block("heading", "Abstract", 1), Block("text", text), Block("heading", "", 1)]
        elif match["environment"] != "thebibliography":
            blocks += _display(match["inside"], "table" in match["environment"])
    _prose(body[position:], blocks)
    return blocks


def _prose(source: str, blocks: list[Block]) -> None:
    for chunk in re.split(r"\n\s*\n", source):
        blocks.append(paragraph(_inline(chunk), blocks))


def _display(source: str, is_table: bool) -> list[Block]:
    pattern = re.compile(rf"\\caption{_OPTION}{_GROUP}")
    caption = Block("caption", _inline(" ".join(pattern.findall(source))))
    cells, _, notes = pattern.sub("", source).partition(r"\end{tabular}")
    return [caption, Block("table", _inline(cells)), Block("note", _inline(notes))] if is_table else [caption]


def _inline(text: str) -> str:
    text = re.sub(r"\\([A-Za-z]+)", lambda match: _SYMBOLS.get(match[1], match[0]), text)
    for pattern, replacement in _INLINE:
        text = re.sub(pattern, replacement, text)
    return " ".join(text.split())
