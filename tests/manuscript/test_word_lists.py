"""A branch that few studies reach must not name an entry that is not there."""

import re

from reporter.manuscript.templating import word_lists
from reporter.style import resources

WORDS = word_lists(resources.TEMPLATES / "en")


def named(pattern):
    return {name for entry in WORDS.values() for name in re.findall(pattern, entry)}


def test_every_noun_that_is_counted_has_both_its_forms():
    nouns = named(r"""counted\([^(),]+, ["']([^"']+)["']""")
    assert "pair" in nouns
    assert {f"nouns.{noun}.{form}" for noun in nouns for form in ("one", "many")} - WORDS.keys() == set()


def test_every_entry_that_another_names_is_there():
    keys = named(r"""include ["']([\w.]+)["'] """) | named(r"""say\(["']([\w.]+)["'][,)]""")
    assert "found.start" in keys
    assert {key for key in keys if key not in WORDS and f"{key}.by" not in WORDS} == set()
