import pytest

from reporter.style.journal import load_style
from reporter.style.numbers import Numbers, digits_for


@pytest.fixture
def numbers():
    return Numbers(load_style().numbers, "to")


@pytest.mark.parametrize(
    ("value", "digits", "printed"),
    [
        (0.5, 0, "1"),
        (2.5, 0, "3"),
        (-2.5, 0, "−3"),
        (2.675, 2, "2.68"),
        (0.285 * 100, 0, "29"),
        (-0.004, 2, "0.00"),
    ],
)
def test_halves_round_away_from_zero_and_zero_has_no_sign(numbers, value, digits, printed):
    assert numbers.fixed(value, digits) == printed


def test_large_numbers(numbers):
    assert [numbers.count(n) for n in (9999, 10000)] == ["9999", "10\u00a0000"]
    assert numbers.count(1e30).count("\u00a0") == 10


@pytest.mark.parametrize(
    ("share", "printed"),
    [
        (0, "0"),
        (1, "100"),
        (483 / 484, "99.8"),
        (9999 / 10000, ">99.9"),
        (1 / 10000, "<0.1"),
        (1 / 16, "6.3"),
    ],
)
def test_no_false_0_or_100_percent(numbers, share, printed):
    assert numbers.percent(share) == printed


@pytest.mark.parametrize(
    ("p", "printed"),
    [
        (0, "<.001"),
        (0.00099, "<.001"),
        (0.004, ".004"),
        (0.049, ".049"),
        (0.04999, ".04999"),
        (0.052, ".052"),
        (0.31, ".31"),
        (0.996, ">.99"),
    ],
)
def test_p_values_stay_on_their_side_of_05(numbers, p, printed):
    assert numbers.p(p) == printed


@pytest.mark.parametrize(
    ("smd", "printed"), [(0.099, "0.099"), (-0.09996, "−0.09996"), (0.104, "0.10"), (0.094, "0.09")]
)
def test_differences_stay_on_their_side_of_the_threshold(numbers, smd, printed):
    assert numbers.smd(smd, 0.1) == printed


@pytest.mark.parametrize(
    ("value", "ci", "digits", "null", "printed"),
    [
        (0.81, (0.66, 0.996), 2, 1, ("0.81", "0.66", "0.996")),
        (0.998, (0.997, 0.999), 2, 1, ("0.998", "0.997", "0.999")),
        (1.0, (0.78, 1.28), 2, 1, ("1.00", "0.78", "1.28")),
        (0.031, (0.004, 0.24), 2, 1, ("0.031", "0.0040", "0.24")),
        (2.0, (-0.03, 4.03), 1, 0, ("2.0", "−0.03", "4.0")),
        (3.31, (3.29, 3.33), 1, 0, ("3.31", "3.29", "3.33")),
    ],
)
def test_no_limit_rounds_onto_the_null(numbers, value, ci, digits, null, printed):
    found = numbers.estimate(value, ci, digits, null)
    assert (found.value, found.low, found.high) == printed


def test_precision_follows_the_scale():
    assert [digits_for(sd) for sd in (5000, 12, 0.4, 0.004)] == [0, 1, 2, 4]


def styled(name, **changes):
    return Numbers(load_style(name, overrides={"numbers": changes}).numbers, "to")


@pytest.mark.parametrize(
    ("p", "nejm", "lancet", "apa"),
    [
        (0.00004, "<0.001", "<0·0001", "<.001"),
        (0.00052, "<0.001", "0·0005", "<.001"),
        (0.00214, "0.002", "0·0021", ".002"),
        (0.00996, "0.010", "0·010", ".010"),
        (0.0342, "0.03", "0·034", ".034"),
        (0.0496, "0.0496", "0·0496", ".0496"),
        (0.0996, "0.10", "0·10", ".100"),
        (0.713, "0.71", "0·71", ".713"),
        (0.996, ">0.99", ">0·99", ".996"),
        (1, ">0.99", ">0·99", ">.999"),
    ],
)
def test_p_values_follow_the_journal(p, nejm, lancet, apa):
    assert [styled(name).p(p) for name in ("nejm", "lancet", "apa")] == [nejm, lancet, apa]


def test_a_low_floor_never_gives_a_p_value_of_zero():
    assert styled("jama", p_floor=0.0001).p(0.0004) == ".0004"


def test_a_dash_is_never_read_as_a_sign():
    lancet = styled("lancet")
    assert lancet.limits("0·60", "1·00") == "(0·60–1·00)"
    assert lancet.limits("−3·0", "−1·0") == "(−3·0 to −1·0)"
    assert lancet.limits("2·0", ">99·9") == "(2·0 to >99·9)"


def test_a_decimal_comma_is_never_read_as_a_separator():
    numbers = styled("apa", decimal_mark=",", thousands=".")
    assert numbers.interval(numbers.estimate(1500.2, (0.5, 3000), 1, 0)) == "95% CI [0,5; 3.000,0]"
    assert numbers.p(0.03) == "0,030"
