"""Sandboxed Jinja for prose: every value is escaped, and only a blank line ends a paragraph."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import yaml
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from reporter.errors import RenderError
from reporter.manuscript.template_cache import template_cache
from reporter.style.resources import TEMPLATES
from reporter.style.text import escape

# Control characters are free for our use: `escape` strips them from users' text.
PARAGRAPH = "\x01"
_LINE_BREAK_IN_TIGHT_SPOT = re.compile(r"\s*\n\s*(?=[,.;:)\]]|\[@)|(?<=[(\[])\s*\n\s*", re.ASCII)
_CITATION_BEFORE_STOP = re.compile(r"(\[@[^\]]*\])([.,])")


def markdown(value: Any) -> Markup:
    """Markup is already Markdown. A bare float or None on the page would be a fault in the template."""
    if isinstance(value, Markup):
        return value
    if isinstance(value, jinja2.Undefined):
        return Markup(str(value))  # raises, naming what is undefined
    if not isinstance(value, str):
        raise jinja2.TemplateRuntimeError(
            f"{value!r} is not text; pass numbers through a filter such as n or num"
        )
    inner = re.sub(r"^\\([,;])", r"\1", escape(value))
    return Markup(f"{' ' * value.startswith(' ')}{inner}{' ' * value.endswith(' ')}")


def paragraphs(rendered: str) -> list[str]:
    joined = (_LINE_BREAK_IN_TIGHT_SPOT.sub("", part) for part in rendered.split(PARAGRAPH))
    cited = (_CITATION_BEFORE_STOP.sub(r"\2\1", part).replace("][@", "; @") for part in joined)
    return [text for part in cited if (text := re.sub(r"[ \t\n]+", " ", part).strip(" "))]


@cache
def _parsed(source: bytes) -> dict[str, Any]:
    return dict(yaml.load(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))


def _flattened(tree: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in tree.items():
        flat |= _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def _words(folder: Path) -> dict[str, Any]:
    words: dict[str, Any] = {}
    for path in sorted(folder.glob("words/*.yaml")):
        try:
            words |= _flattened(_parsed(path.read_bytes()))
        except (yaml.YAMLError, TypeError, ValueError) as error:
            raise RenderError(f"templates/en/words/{path.name} is not a YAML mapping: {error}") from error
    return words


class Templates:
    """The templates and word lists of one language. A file in `overrides` replaces the shipped one.

    `respell` rewrites the source of each template before it is compiled, and `recase` that of each caption.
    """

    def __init__(
        self, overrides: Path | None, respell: Callable[[str], str] = str, recase: Callable[[str], str] = str
    ) -> None:
        folders = [folder / "en" for folder in (overrides, TEMPLATES) if folder]
        self._files, self._respell, self._recase = jinja2.FileSystemLoader(folders), respell, recase
        own, shipped = _words(folders[0]) if overrides else {}, _words(folders[-1])
        self.words = shipped | own
        self._own_words, self._asked = [key for key in own if key not in shipped], set[str]()
        # With pass_context nothing is folded into a constant, which would outlive this style in the cache.
        self._markdown = self._environment("markdown", jinja2.pass_context(lambda _, value: markdown(value)))
        self._plain = self._environment("plain", jinja2.pass_context(lambda _, value: value))

    def _environment(self, kind: str, finalize: Callable[..., Any]) -> jinja2.Environment:
        def source(name: str) -> tuple[str, str, None]:
            self._asked.add(name)
            text = self.words[name] if name in self.words else self._files.get_source(environment, name)[0]
            if name.endswith(".caption"):
                text = self._recase(text)
            return (
                re.sub(r"\n(?=[ \t]*\n)", f"{PARAGRAPH}\n", self._respell(text.replace("\r", ""))),
                f"{name} ({kind})",
                None,
            )

        environment = ImmutableSandboxedEnvironment(
            loader=jinja2.FunctionLoader(source),
            undefined=jinja2.StrictUndefined,
            autoescape=kind == "markdown",
            finalize=finalize,
            optimized=False,
            bytecode_cache=template_cache(),
        )
        return environment

    def offer(self, names: dict[str, Any], filters: dict[str, Callable[..., Any]]) -> None:
        for environment in (self._markdown, self._plain):
            environment.globals.update(names)
            environment.filters.update(filters)

    def unused(self) -> list[str]:
        """The author's templates and words that replace none of ours, and that nothing has asked for."""
        *own, shipped = map(Path, self._files.searchpath)
        files = [
            path.relative_to(folder).as_posix() for folder in own for path in sorted(folder.rglob("*.j2"))
        ]
        new = [name for name in files if not (shipped / name).is_file()]
        return [name for name in (*new, *self._own_words) if name not in self._asked]

    def exists(self, name: str) -> bool:
        return any(Path(folder, name).is_file() for folder in self._files.searchpath)

    def prose(self, name: str, /, **slots: Any) -> list[str]:
        """A template file, or an entry of the word lists, as paragraphs of Markdown."""
        return paragraphs(self._render(self._markdown, name, slots))

    def say(self, key: str, /, **slots: Any) -> str:
        """An entry of the word lists as plain text, for a cell or a figure."""
        if "{" not in self.words.get(key, "{"):
            self._asked.add(key)
            return self._respell(self.words[key])
        return " ".join(paragraphs(self._render(self._plain, key, slots)))

    @staticmethod
    def _render(environment: jinja2.Environment, name: str, slots: dict[str, Any]) -> str:
        try:
            return environment.get_template(name).render(slots)
        except jinja2.TemplateSyntaxError as error:
            raise RenderError(f"Template {error.name}, line {error.lineno}: {error.message}.") from error
        except (jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise RenderError(f"Template {name}, or one that it includes: {error}.") from error
