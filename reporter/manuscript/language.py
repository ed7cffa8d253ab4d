"""A language is a folder of templates/: its word lists, and a grammar.py that has these functions."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Protocol, cast

from reporter.findings.brief import Lexicon


class Grammar(Lexicon, Protocol):
    def tag(self, spelling: str) -> str: ...

    def spelled(self, text: str, spelling: str) -> str: ...

    def singular(self, plural: str) -> str: ...

    def is_plural(self, label: str) -> bool: ...

    def capitalized(self, label: str) -> str: ...

    def title_case(self, label: str) -> str: ...

    def lowered(self, label: str, proper: Collection[str]) -> str: ...

    def ordinal(self, number: str) -> str: ...

    def series(self, items: Sequence[str], either: bool = False) -> str: ...

    def listed(self, items: Sequence[str], commas: bool = False) -> str: ...

    def aside(self, text: str) -> str: ...

    def fitted(self, text: str) -> str: ...

    def sentence(self, text: str) -> str: ...

    def continued(self, sentence: str) -> str: ...

    def predicates(self, groups: Sequence[str], people: str) -> list[str]: ...

    def gerund(self, group: str) -> str | None: ...

    def received(self, group: str) -> str | None: ...

    def joined(self, sentences: Sequence[str]) -> str: ...

    def count_words(self, text: str) -> int: ...

    def names_places(self, label: str) -> bool: ...

    def names_date(self, label: str) -> bool: ...

    def without_article(self, label: str) -> str: ...

    def timeless(self, label: str) -> str: ...

    def ends_in_clause(self, group: str) -> bool: ...

    def elided(self, text: str, groups: Sequence[str]) -> str: ...

    def reworded(self, text: str, vocabulary: str) -> str: ...

    def without_unit(self, label: str) -> tuple[str, str | None]: ...


@cache
def grammar(folder: Path) -> Grammar:
    """Only ever of a shipped language: nothing beside a study file is run."""
    spec = spec_from_file_location(f"grammar_{folder.name}", folder / "grammar.py")
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return cast(Grammar, module)


class Guessed(str):
    """What the author must supply: a label that we guessed, or a checklist's cell. It is printed highlighted."""


def like(name: str, text: str) -> str:
    """A text that holds `name` is highlighted if that is."""
    return Guessed(text) if isinstance(name, Guessed) else text


def unmarked(markdown: str) -> str:
    """As it reads, without marks, citations or the gaps that ask for text."""
    text = re.sub(r"\[\\\[.*?\\\]\]\{\.gap\}|\[-?@[^\]]*\]|^:::.*|^#+ .*", "", markdown, flags=re.M)
    return re.sub(r"\\(.)|\]\{\.gap\}|[\[*]", lambda found: found[1] or "", text)
