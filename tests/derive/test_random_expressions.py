"""Random expressions against an evaluator that shares nothing with ours: one row at a time, in exact fractions."""

import operator
import random
from contextlib import suppress
from fractions import Fraction

import pytest

from reporter.errors import DataError, ReporterError

FAULT = "fault"
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
ORDER = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
TIGHTNESS = {"or": 1, "and": 2, "not": 3, **dict.fromkeys([*ORDER, "in"], 4), "+": 5, "-": 5, "*": 6, "/": 6}
POOLS = {
    "a": ["0", "0.1", "0.3", "2", "-1.5", None],
    "b": ["0.2", "1", "3", "0.6", None],
    "p": ["0", "1", None],
    "q": ["yes", "No", None],
    "s": ["red", "Green", "blue", None],
}


def number(draw, depth):
    choice = draw.choice(["leaf"] if depth == 0 else ["leaf", *ARITHMETIC, "if", "first", "min", "abs"])
    if choice == "leaf":
        return draw.choice(["a", "b", "a", "b", "0.1", "0.3", "2"])
    if choice == "if":
        return ("if", answer(draw, depth - 1), number(draw, depth - 1), number(draw, depth - 1))
    return (choice, *(number(draw, depth - 1) for _ in range(1 if choice == "abs" else 2)))


def answer(draw, depth):
    choice = draw.choice(["leaf"] if depth == 0 else ["leaf", "and", "or", "not", "order", "in", "recorded"])
    if choice == "leaf":
        return draw.choice(["p", "q"])
    if choice == "order":
        return (draw.choice(list(ORDER)), number(draw, depth - 1), number(draw, depth - 1))
    if choice == "in":
        return ("in", "s", draw.choice(['["red"]', '["GREEN", "blue"]']))
    if choice == "recorded":
        return ("recorded", number(draw, depth - 1))
    return (choice, *(answer(draw, depth - 1) for _ in range(1 if choice == "not" else 2)))


def written(tree, within=0):
    """With no more parentheses than the usual precedence needs."""
    if isinstance(tree, str):
        return tree
    op, *args = tree
    if op not in TIGHTNESS:
        return f"{op}({', '.join(map(written, args))})"
    own = TIGHTNESS[op]
    text = (
        f"not {written(args[0], own)}"
        if op == "not"
        else f"{written(args[0], own)} {op} {written(args[1], own + 1)}"
    )
    return f"({text})" if own < within else text


def by_hand(tree, row):
    if isinstance(tree, str):
        cell = row.get(tree, tree)
        return None if cell is None else Fraction({"yes": 1, "No": 0}.get(cell, cell))
    op, *args = tree
    if op == "in":
        return None if row["s"] is None else int(row["s"].lower() in args[1].lower())
    values = [by_hand(arg, row) for arg in args]
    if op == "if":
        return values[0] if values[0] in (None, FAULT) else values[1 if values[0] else 2]
    if op == "first":
        return values[1] if values[0] is None else values[0]
    if op in ("and", "or") and (op == "or") in values:
        return int(op == "or")
    if FAULT in values:
        return FAULT
    if op == "recorded":
        return int(values[0] is not None)
    if None in values:
        return None
    if op == "/" and values[1] == 0:
        return FAULT
    others = {"and": min, "or": max, "not": operator.not_, "min": min, "abs": abs}
    return (ARITHMETIC | ORDER | others)[op](*values)


@pytest.mark.parametrize("seed", range(2))
def test_whole_columns_agree_with_rows_by_hand(seed, derived):
    draw = random.Random(seed)
    rows = [{name: draw.choice(pool) for name, pool in POOLS.items()} for _ in range(60)]
    for _ in range(40):
        tree = ("first", draw.choice([number, answer])(draw, 4), "b")
        expected = [by_hand(tree, row) for row in rows]
        if FAULT in expected:
            with pytest.raises(DataError, match="divides by 0") as error:
                derived(written(tree), {name: [row[name] for row in rows] for name in POOLS})
            assert all(expected[n - 1] == FAULT for n in _rows(str(error.value))), written(tree)
        sound = [(row, value) for row, value in zip(rows, expected, strict=True) if value != FAULT]
        if {row["s"] for row, _ in sound} == set(POOLS["s"]):
            found = derived(written(tree), {name: [row[name] for row, _ in sound] for name in POOLS})
            wanted = [
                value if value is None else pytest.approx(float(value), abs=1e-12) for _, value in sound
            ]
            assert found == wanted, written(tree)


def _rows(message):
    numbers = [int(part.split()[0].rstrip(".,")) for part in message.split(" row ")[1:]]
    assert numbers
    return numbers


def test_any_jumble_gives_a_column_or_a_plain_error(derived):
    draw, made = random.Random(1), 0
    leaves = [
        "a",
        "p",
        "s",
        "d",
        "t",
        "e",
        "2",
        "0",
        '"red"',
        "2020-01-01",
        "true",
        "missing",
        "[1, 2]",
        '["red"]',
    ]
    signs = ["+", "-", "*", "/", "^", "<", "==", "!=", "and", "or", "in", "not in", ",", ")", "`"]
    functions = "if first cut merge days age year earliest round min recorded log starts_with - not".split()  # noqa: SIM905

    def jumble(depth):
        if depth == 0 or draw.random() < 0.3:
            return draw.choice(leaves)
        if draw.random() < 0.5:
            return f"{jumble(depth - 1)} {draw.choice(signs)} {jumble(depth - 1)}"
        return f"{draw.choice(functions)}({', '.join(jumble(depth - 1) for _ in range(draw.randint(1, 3)))})"

    columns = {"a": [1, 2.5, None], "p": [0, 1, 1], "s": ["red", "blue", None], "e": [None] * 3}
    columns |= {"d": ["2019-05-06", None, "2021-01-01"], "t": ["2022-01-01 10:30", "2022-03-04 08:00", None]}
    for _ in range(600):
        with suppress(ReporterError):
            made += len(derived(jumble(2), columns)) == 3
    assert made > 50  # or the jumbles would test only the refusals
