"""Settings for the whole test run, which the notebooks' kernels inherit."""

import gc
import os

# The tests already run on every core. More threads for linear algebra would only fight them.
for name in "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS":
    os.environ.setdefault(name, "1")


def pytest_collectstart(collector):
    """nbval ignores images, whose bytes vary by machine. Ignore the one inside a memo too."""
    if hasattr(collector, "sanitize_patterns"):
        collector.sanitize_patterns[r"image/png;base64,[\w+/=]+"] = "image"


def pytest_collection_finish():
    """The libraries are loaded by now, and need not be searched for garbage again and again."""
    gc.freeze()
