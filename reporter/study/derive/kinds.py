"""Whether each part of an expression is a number, a yes or no, a date or text, and whether the parts fit."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from reporter.study.base import choices
from reporter.study.derive.syntax import COMPARISONS, ORDERINGS, Malformed, Node, same

Kind = Literal["number", "yes_no", "date", "text"]
IN_WORDS = {"number": "a number", "yes_no": "a yes or no", "date": "a date", "text": "text"}
MANY = 1_000


@dataclass(frozen=True)
class Operation:
    usage: str
    gives: Kind | None  # None: as its values
    takes: Kind | None = None
    fewest: int = 1
    most: int = 1


def _numeric(usage: str, fewest: int = 1, most: int = 1) -> Operation:
    return Operation(usage, "number", "number", fewest, most)


OPERATIONS = {
    **{sign: _numeric(f"a {sign} b", 2, 2) for sign in "*/^"},
    **{sign: Operation(f"a {sign} b", None, None, 2, 2) for sign in "+-"},
    **{sign: Operation(f"a {sign} b", "yes_no", None, 2, 2) for sign in COMPARISONS},
    **{word: Operation(f"a {word} b", "yes_no", "yes_no", 2, MANY) for word in ("and", "or")},
    **{
        f"{name}()": _numeric(f"{name}(x)")
        for name in ("log", "log10", "log2", "exp", "sqrt", "abs", "floor")
    },
    **{f"{name}()": _numeric(f"{name}(a, b)", 2, MANY) for name in ("min", "max")},
    **{f"{name}()": Operation(f"{name}(a, b)", "date", "date", 2, MANY) for name in ("earliest", "latest")},
    **{
        f"{unit}()": Operation(f"{unit}(start, end)", "number", "date", 2, 2)
        for unit in ("days", "months", "years")
    },
    "negative": _numeric("-x"),
    "not": Operation("not a", "yes_no", "yes_no"),
    "in": Operation('stage in ["III", "IV"]', "yes_no", None, 2, 2),
    "round()": _numeric("round(x), or round(x, 1) for one decimal", 1, 2),
    "age()": Operation("age(birth, surgery)", "number", "date", 2, 2),
    "year()": Operation("year(surgery)", "number", "date"),
    "recorded()": Operation("recorded(column)", "yes_no"),
    "first()": Operation("first(a, b)", None, None, 2, MANY),
    "if()": Operation("if(condition, value, other value)", None, None, 3, MANY),
    "cut()": Operation('cut(age, [50, 65]), or cut(age, [65], ["Younger", "Older"])', "text", None, 2, 3),
    "merge()": Operation('merge(stage, ["I", "II"], "Early", ["III", "IV"], "Late")', "text", None, 3, MANY),
    "starts_with()": Operation('starts_with(code, ["I21", "I22"])', "yes_no", None, 2, 2),
}
_OF_LITERALS: dict[str, Kind] = {
    "number": "number",
    "text": "text",
    "date": "date",
    "true": "yes_no",
    "false": "yes_no",
}
# The unit that each of these gives.
SPANS = {"days()": "days", "months()": "months", "years()": "years", "age()": "years"}
# Their first value is looked up among values typed after it.
LOOKUPS = ("in", "merge()", "starts_with()")


def typed(node: Node) -> list[str]:
    """The values of a list, or one value that stands for a list."""
    return [item.text for item in _items(node)]


def _items(node: Node) -> tuple[Node, ...]:
    return node.args if node.op == "list" else (node,)


def outcomes_of(node: Node) -> tuple[Node, ...]:
    """The values that `if` or `first` chooses among."""
    return (*node.args[1::2], node.args[-1]) if node.op == "if()" else node.args


@dataclass(frozen=True)
class Kinds:
    """A column of the file has no kind of its own: it is read as whatever the rest of the expression needs.

    Where the rest leaves that open, `guess` says what its cells look like.
    """

    derived: Mapping[str, Kind | None] = field(default_factory=dict)  # by `same` name
    guess: Callable[[str], Kind | None] | None = None

    def of(self, node: Node) -> Kind | None:
        return self.shared([node])

    def shared(self, nodes: Iterable[Node]) -> Kind | None:
        """The one kind that all these are read as."""
        nodes = list(nodes)
        firm = _widest(map(replace(self, guess=None)._of, nodes))
        if firm in ("number", "date", "text") or not self.guess:
            return firm
        return _widest(map(self._of, nodes))

    def _of(self, node: Node) -> Kind | None:
        if node.op == "column":
            return self.derived.get(same(node.text)) or (self.guess(node.text) if self.guess else None)
        if node.op not in OPERATIONS:
            return _OF_LITERALS.get(node.op)
        if node.op in ("+", "-"):
            left, right = map(self._of, node.args)
            if right == "date":
                return "date" if node.op == "+" else "number"
            if left == "date":
                return "date" if right or node.op == "+" else None
            return "number" if (left and right) or self.guess else None
        return OPERATIONS[node.op].gives or _widest(map(self._of, outcomes_of(node)))

    def needs(self, node: Node, wanted: Kind | None) -> list[Kind | None]:
        """What each of its values must be, if the node itself is to be `wanted`."""
        op, args = node.op, node.args
        if op in ("+", "-"):
            return self._summands(node, wanted)
        if op in COMPARISONS:
            kind = self.shared(args)
            if op in ORDERINGS and kind == "text":
                # Two columns with stray text are then refused for that text.
                kind = "number"
            return [kind, kind]
        if op == "first()":
            return [wanted] * len(args)
        if op == "if()":
            return [*(["yes_no", wanted] * (len(args) // 2)), wanted]
        return ["number"] if op == "cut()" else [OPERATIONS[op].takes] * (1 if op in LOOKUPS else len(args))

    def _summands(self, node: Node, wanted: Kind | None) -> list[Kind | None]:
        kinds = [self.of(arg) for arg in node.args]
        if not self.guess and None in kinds:
            return [None if kind in (None, "date") else "number" for kind in kinds]
        if wanted == "date":
            return ["number", "date"] if node.op == "+" and kinds[1] == "date" else ["date", "number"]
        return ["date", "date"] if node.op == "-" and "date" in kinds else ["number", "number"]

    def check(self, node: Node, wanted: Kind | None = None) -> None:
        """Raises if it cannot be `wanted`, whatever the columns hold."""
        if node.op == "list":
            raise Malformed(f"has a list where one value belongs. Write {OPERATIONS['in'].usage}.")
        if node.op.endswith("()") or node.op == "in":
            _check_form(node)
        if node.op in COMPARISONS and any(arg.op == "missing" for arg in node.args):
            raise Malformed("nothing compares with missing. Write recorded(column), or not recorded(column).")
        if node.op in ORDERINGS and self.shared(node.args) == "text":
            raise Malformed(
                f"text has no order, so {node.op} cannot compare it. Write {OPERATIONS['in'].usage}, "
                "a number without quotes, or a date like 2020-03-04."
            )
        looked_up = as_lookup(node)
        for arg, kind in (
            zip(node.args, self.needs(node, wanted or self.of(node)), strict=False) if node.args else ()
        ):
            self.check(arg, None if looked_up else kind)
        found = self.of(node)
        if wanted and found and found != wanted and (found, wanted) != ("yes_no", "number"):
            hint = {
                ("number", "yes_no"): " Compare it with something, as in: grade == 3 or grade == 4.",
                ("text", "yes_no"): f" Write {OPERATIONS['in'].usage}.",
                ("number", "text"): " Put quotes around a number that names a category.",
                ("date", "number"): " Write days(start, end), or year(date).",
                ("number", "date"): " Write dates like 2020-03-04.",
            }.get(
                (found, wanted), " Quotes make text; a column's name takes `backticks`." * (node.op == "text")
            )
            raise Malformed(f"{_called(node)} is {IN_WORDS[found]} where {IN_WORDS[wanted]} belongs.{hint}")


def as_lookup(node: Node) -> tuple[Node, Node] | None:
    """For a test against typed values: what is tested, and the values."""
    if node.op == "in":
        return node.args[0], node.args[1]
    for tested, value in (node.args, node.args[::-1]) if node.op in ("==", "!=") else ():
        if tested.op == "column" and value.op in ("number", "text", "true", "false"):
            return tested, value
    return None


def _widest(kinds: Iterable[Kind | None]) -> Kind | None:
    found = set(kinds)
    return next((kind for kind in ("date", "text", "number", "yes_no") if kind in found), None)


def _called(node: Node) -> str:
    if node.args:
        return f"the result of {'-' if node.op == 'negative' else node.op}"
    return f'"{node.text[:40]}"' if node.op == "text" else node.text[:40]


def _check_form(node: Node) -> None:
    op, args = node.op, node.args
    if op not in OPERATIONS:
        names = [name[:-2] for name in OPERATIONS if name.endswith("()")]
        raise Malformed(f"there is no function {op[:-2][:40]}. {choices(op[:-2], names)}")
    operation = OPERATIONS[op]
    fits = operation.fewest <= len(args) <= operation.most
    if fits and op == "if()":
        fits = len(args) % 2 == 1
    elif fits and op == "round()" and len(args) == 2:
        fits = args[1].op == "number" and args[1].number in range(-12, 13)
    elif fits and op == "cut()":
        fits = _all(args[1], "number") and all(_all(names, "text", "number") for names in args[2:])
    elif fits and op == "merge()":
        fits = all(name.op in ("text", "number") for name in (*args[2::2], args[-1]))
        fits = fits and all(_all(values, "text", "number") for values in args[1:-1:2])
    elif fits and op in LOOKUPS:
        fits = _all(args[1], "text", "number") and (op != "in" or args[1].op == "list")
    if not fits:
        raise Malformed(f"{op.removesuffix('()')} is written like this: {operation.usage}.")
    if op == "cut()":
        points = [item.number for item in _items(args[1])]
        if any(low >= high for low, high in pairwise(points)):
            raise Malformed("the points of cut must rise from first to last.")
        if args[2:] and not len(typed(args[2])) == len(set(map(same, typed(args[2])))) == len(points) + 1:
            raise Malformed(
                f"these points make {len(points) + 1} groups, so cut needs as many different names."
            )


def _all(node: Node, *ops: str) -> bool:
    return bool(_items(node)) and all(item.op in ops for item in _items(node))
