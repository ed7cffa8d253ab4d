"""Users' text in Markdown: it comes out on the page exactly as typed."""

import re

# Invisible. It keeps Quarto from seeing a shortcode in escaped text; the filter removes it again.
JOINER = "\u2060"

_PUNCTUATION = r"[!-/:-@\[-`{-~]"
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u2060\ud800-\udfff\ufffe\uffff]")
_NEEDS_BACKSLASH = re.compile(
    rf"""
    [\\`*_{{}}\[\]<>\#@$|~^&"'!]    # markup anywhere
    | ^{_PUNCTUATION}               # a list, a definition, or the target of a link just before
    | (?<=-)- | -(?=-|$)            # dashes
    | (?<=\.)\. | \.(?=[. ]|$)      # an ellipsis, a numbered list, an abbreviation (no-break space)
    | (?<=:): | :(?=:)              # a div
    """,
    re.VERBOSE,
)
_FIRST_WORD_AS_MARKER = re.compile(
    r"^(\w+(?=\)( |$))|[Tt]able(?=:))"
)  # "a) ..." is a list, "Table:" a caption
_INSIDE_SHORTCODE_MARK = re.compile(r"(?<=[{}>])(?=\\[{}<])")


def plain(text: str) -> str:
    """One line, without the control characters that Word and SVG files cannot hold. No-break spaces stay."""
    return re.sub(r"[^\S\u00a0\u202f]+", " ", _UNPRINTABLE.sub("", text)).strip()


def escape(text: str) -> str:
    """Markdown that reads as `text` in a paragraph, a table cell, a caption or (JSON-quoted) front matter."""
    escaped = _NEEDS_BACKSLASH.sub(r"\\\g<0>", plain(text))
    escaped = _FIRST_WORD_AS_MARKER.sub(r"\1\\", escaped)
    return _INSIDE_SHORTCODE_MARK.sub(JOINER, escaped)


def attribute(text: str) -> str:
    """The value for `group="..."` on a header cell. The filter decodes it and shows it literally."""
    return re.sub(r"(?![,.()=/-])" + _PUNCTUATION, lambda mark: f"%{ord(mark[0]):02X}", plain(text))
