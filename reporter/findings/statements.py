"""What a paper is made of. A key names an entry of the language's word lists."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Statement:
    """One sentence. In the slot of another it is a term: a noun phrase, or a number with its name."""

    key: str
    slots: Mapping[str, Any] = field(default_factory=dict)
    see: tuple[str, ...] = ()  # tables and figures; those that the paper lacks are passed over
    points_only: bool = False  # it says nothing without one of them
    detail: bool = False  # machinery, which goes to the supplement's Methods
    spare: int = 0  # where words are limited, the highest goes first; 0 always stays
    shorter: "Statement | None" = None  # what then takes its place
    connective: str = ""  # the key, under `connectives`, of what links it to the sentence before

    def or_else(self, spare: int, shorter: "Statement | None" = None) -> "Statement":
        return replace(self, spare=spare, shorter=shorter)


@dataclass(frozen=True)
class Heading:
    key: str
    level: int = 2
    slots: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Paragraph:
    """Starts one. `label` is the journal's own run-in heading."""

    id: str
    label: str | Statement = ""
    runs_on: bool = False  # a further part under the same label
    offered: "tuple[Item, ...]" = field(default=(), compare=False)  # its items, before a word limit cut any


@dataclass(frozen=True)
class Own:
    """The author's text for this part or, if it is needed and they have written none, a highlighted gap."""

    part: str
    needed: bool = True


@dataclass(frozen=True)
class Gap:
    """What only the author knows, and the study file could have said."""

    key: str
    slots: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Mark:
    """page_break or references."""

    kind: str


Item = Statement | Heading | Paragraph | Own | Gap | Mark
Items = Iterator[Item]


def say(key: str, /, *, see: Any = (), **slots: Any) -> Statement:
    return Statement(key, slots, tuple(see))


def detail(key: str, /, *, see: Any = (), **slots: Any) -> Statement:
    return Statement(key, slots, tuple(see), detail=True)


def pointer(key: str, /, *see: str, **slots: Any) -> Statement:
    return Statement(key, slots, see, points_only=True)


def as_details(items: Iterable[Item]) -> Items:
    return (replace(item, detail=True) if isinstance(item, Statement) else item for item in items)


def fitted(items: Iterable[Item], room: int | None, length: Callable[[Item], int]) -> list[Item]:
    """Shortens or drops the sparest statements, the last of them first, until the rest fit or none is spare."""
    kept = [(item, length(item)) for item in items]
    while room is not None and sum(words for _, words in kept) > room:
        spare = [(item.spare, i, item) for i, (item, _) in enumerate(kept) if isinstance(item, Statement)]
        rank, index, item = max(spare, key=lambda one: one[:2], default=(0, 0, None))
        if not (rank and item):
            break
        kept[index : index + 1] = [(item.shorter, length(item.shorter))] if item.shorter else []
    return [item for item, _ in kept]


def is_detail(item: Item) -> bool:
    return isinstance(item, Statement) and item.detail


def split_details(items: Iterable[Item]) -> tuple[list[Item], list[Item]]:
    """The main text, and the details under the same headings. A heading with nothing under it is not printed."""
    main: list[Item] = []
    details: list[Item] = []
    for item in items:
        if not is_detail(item):
            main.append(item)
        if is_detail(item) or isinstance(item, Heading | Paragraph):
            details.append(item)
    return main, details if any(isinstance(item, Statement) for item in details) else []
