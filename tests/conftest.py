import gc
import os

# The tests run side by side, so each takes one thread.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")


def pytest_collection_finish():
    """Otherwise the collector walks every library and collected test again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
