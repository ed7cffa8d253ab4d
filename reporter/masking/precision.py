"""Fewer digits. An unrounded mean or share is a fraction, and its denominator is a count."""

from decimal import ROUND_DOWN, Context, Decimal

from reporter.masking.passing import passed
from reporter.record.effects import Effect
from reporter.record.ranges import Value, between, exact
from reporter.style.numbers import Numbers, digits_clear_of, rounded


def to_places(value: Value, digits: int, clear_of: float | None = None) -> float:
    """Rounded as on the page, with more digits if it would otherwise fall on or across `clear_of`."""
    value = exact(value)
    return float(rounded(value, digits if clear_of is None else digits_clear_of(value, digits, clear_of)))


def cut(value: Value, digits: int = 3) -> float:
    """The middle of all values with these leading digits, so that it rounds as the value itself does."""
    value = exact(value)
    head = Context(digits, ROUND_DOWN).create_decimal(f"{value:.12g}")
    if float(head) == value:
        return value
    return float(head + Decimal(5).scaleb(head.adjusted() - digits).copy_sign(head))


def unrounded(effect: Effect) -> Effect:
    return passed(effect, "estimate se ci p df p_adjusted")


def to_digits(effect: Effect, digits: int) -> Effect:
    """With no more than the page shows of it."""
    low, high = effect.ci
    digits = Numbers.digits_apart(effect.ci, digits)

    def shown(value: float) -> float:
        if effect.is_ratio and not 0.1 <= value < 100:
            return cut(value, 3 if value < 1 else 7)
        return to_places(value, digits, effect.null)

    update = {"estimate": shown(effect.estimate), "ci": (shown(low), shown(high)), "df": None}
    for key, kept in (("p", 3), ("p_adjusted", 3), ("se", 2)):
        update[key] = (value := getattr(effect, key)) and cut(value, kept)
    return passed(effect, **update)


def band(value: Value) -> Value:
    """One person's weight, as the two round numbers on either side of it."""
    if exact(value) <= 0:
        return value
    head = Context(1, ROUND_DOWN).create_decimal(f"{value:.12g}")
    return between(float(head), float(head + Decimal(1).scaleb(head.adjusted())))
