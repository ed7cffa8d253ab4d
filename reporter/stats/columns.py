"""Linear algebra on tall model matrices, a block of rows at a time so that nothing large is copied."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import lapack

from reporter.errors import NotEstimable
from reporter.stats.arrays import Bools, Floats

BLOCK_ROWS = 2048
# A column is collinear when the earlier ones leave less than this share of its length.
COLLINEAR = 1e-9


def row_blocks(n: int) -> Iterator[slice]:
    return (slice(first, first + BLOCK_ROWS) for first in range(0, n, BLOCK_ROWS))


def cross_product(x: Floats, weights: Floats) -> Floats:
    """X' diag(weights) X."""
    total = np.zeros((x.shape[1], x.shape[1]))
    for rows in row_blocks(len(x)):
        total += (x[rows].T * weights[rows]) @ x[rows]
    return total


def row_products(x: Floats, coef: Floats) -> Floats:
    """X @ coef, identical for identical rows: BLAS rounds a row according to its position."""
    total = np.zeros(len(x))
    for rows in row_blocks(len(x)):
        part = total[rows]
        for column, value in zip(x[rows].T, coef, strict=True):
            part += column * value
    return total


def triangle(x: Floats, weights: Floats | None = None, penalty: Floats | None = None) -> Floats:
    """A square R with R'R = X'WX + penalty, by QR: forming X'X would lose a year beside its square."""
    p = x.shape[1]
    r = np.zeros((p, p))
    if penalty is not None:
        size = np.sqrt(np.diag(penalty))
        unit = np.where(size > 0, size, 1)
        values, vectors = np.linalg.eigh(penalty / np.outer(unit, unit))
        r = (vectors * np.sqrt(np.where(values > 1e-14, values, 0))).T * size
    for rows in row_blocks(len(x)):
        block = x[rows]
        stack = np.empty((p + len(block), p), order="F")
        stack[:p] = r
        stack[p:] = block
        if weights is not None:
            stack[p:] *= np.sqrt(weights[rows, None])
        r = np.triu(lapack.dgeqrt(min(p, 8), stack, overwrite_a=True)[0][:p])
    return r


def independent_columns(x: Floats) -> Bools:
    """Which columns to keep so that none is a combination of earlier ones. `x` includes the intercept."""
    r = triangle(x)
    keep = np.zeros(x.shape[1], dtype=bool)
    basis = np.zeros_like(r)
    for j, column in enumerate(r.T):
        rest = column - basis @ (column @ basis)
        rest -= basis @ (rest @ basis)
        length = np.linalg.norm(rest)
        if length > COLLINEAR * np.linalg.norm(column):
            keep[j] = True
            basis[:, j] = rest / length
    return keep


def has_full_rank(r: Floats) -> bool:
    """Whether the columns behind this `triangle` are independent."""
    return bool((np.abs(np.diag(r)) > COLLINEAR / 2 * np.linalg.norm(r, axis=0)).all())


def whitening(
    x: Floats, weights: Floats | None = None, penalty: Floats | None = None, r: Floats | None = None
) -> Floats:
    """T such that the columns of X @ T are orthogonal with mean square 1, whatever the units of X.

    `r` is their `triangle`, if it is at hand.
    """
    r = triangle(x, weights, penalty) if r is None else r
    if not has_full_rank(r):
        raise NotEstimable("too_few" if len(x) < x.shape[1] else "no_variation")
    inverse: Floats = lapack.dtrtri(r)[0] * np.sqrt(len(x) if weights is None else weights.sum())
    return inverse
