"""One kernel for many lessons, which spares each of them the seconds that imports take."""

from contextlib import contextmanager
from pathlib import Path

from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

# The course's models are fitted once here. nbval fits them afresh in each lesson.
FIT_ONCE = """\
import copy, functools, gc, thresholdlab.datasets as datasets
def once(function, copy=copy.deepcopy):
    cached = functools.cache(function)
    return lambda *arguments, **keywords: copy(cached(*arguments, **keywords))
for name in "bank_scores", "biopsy_scores":
    setattr(datasets, name, once(getattr(datasets, name)))
datasets.biopsy_scores()
gc.freeze()  # or each reset would search all of scikit-learn for garbage"""

# Figures are made but not painted. nbval paints those of today's lessons, each in a fresh kernel.
RESET = """\
%matplotlib template
import matplotlib.pyplot, numpy, os, pandas
matplotlib.pyplot.close("all")
numpy.set_printoptions(precision=8, suppress=False, linewidth=75, legacy=False)
for option in "precision", "float_format", "width", "max_colwidth", "max_rows", "max_columns":
    pandas.reset_option(f"display.{{option}}")
os.chdir({folder!r})
%reset -f"""


@contextmanager
def shared_kernel():
    """Give a function that runs cells in a folder, with no names left from the cells before."""
    manager = AsyncKernelManager(kernel_name="python3")
    options = ["--log-level=ERROR", "--HistoryManager.enabled=False"]
    run_sync(manager.start_kernel)(extra_arguments=options)

    def run(cells, folder):
        notebook = new_notebook()
        notebook.cells = [new_code_cell(RESET.format(folder=str(folder))), *cells]
        client = NotebookClient(notebook, km=manager, timeout=300, coalesce_streams=True)
        try:
            client.execute()
        finally:
            client.kc.stop_channels()

    try:
        run([new_code_cell(FIT_ONCE)], Path.cwd())
        yield run
    finally:
        run_sync(manager.shutdown_kernel)(now=True)
