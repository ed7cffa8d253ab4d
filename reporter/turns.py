"""Work on several threads of one process takes turns.

matplotlib's settings and fonts, BLAS limits, warnings filters and PDFium belong to the whole process, and
threadpoolctl must not overlap an import. Little time is lost, since one build fills the cores.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

_TURN = RLock()


@contextmanager
def in_turn() -> Iterator[None]:
    """Also a decorator. A thread that the holder waits for must not ask for a turn of its own."""
    # Libraries add filters as they are imported, and leave others behind when they run on our threads.
    with _TURN, warnings.catch_warnings():
        yield
