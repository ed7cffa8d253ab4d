import gc
import os

import pytest

# The tests run side by side, so each takes one thread.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")


def pytest_collection_finish():
    """Otherwise the collector walks every library and collected test again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="module")
def small_pictures(request):
    """Compressing pixels that no test looks at is much of a build. `PRINT_RESOLUTION = True` keeps them."""
    with pytest.MonkeyPatch.context() as patch:
        if not getattr(request.module, "PRINT_RESOLUTION", False):
            patch.setattr("reporter.style.figures.DPI", 72)
        yield
