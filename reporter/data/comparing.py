"""Comparisons as a person would make them on paper, where 1.2 - 0.9 is at least 0.3."""

from typing import Any

import numpy as np

_RELATIVE, _AT_MOST = 1e-12, 1e-6


def slack(size: Any) -> Any:
    """More than the error of binary arithmetic, and far less than any measurement shows."""
    return np.minimum(np.abs(size) * _RELATIVE, _AT_MOST)


def compare(sign: str, left: Any, right: Any) -> Any:
    """False where either is nan."""
    gap, margin = left - right, slack(right)
    if sign in ("==", "!="):
        return np.abs(gap) <= margin if sign == "==" else np.abs(gap) > margin
    if sign in ("<", "<="):
        gap = -gap
    return gap >= -margin if sign.endswith("=") else gap > margin
