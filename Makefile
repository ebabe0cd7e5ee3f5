PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
READY := .venv/ready

.PHONY: serve site test test-colab test-newest lab my-work edit notebooks check repository lint bench coverage lock

serve: site
	@$(BIN)/python -m tools.serve $(PORT)

site: $(READY)
	$(BIN)/jupyter-book build . --all --warningiserror --keep-going --quiet

test: $(READY)
	$(BIN)/pytest

# Every notebook again, in a temporary environment with Colab's libraries. It downloads them.
test-colab: $(READY)
	$(BIN)/pytest tests/colab --dist load --maxprocesses 2

# The tests and the lessons again, with the newest libraries that this Python can have. Name a recent
# one: make test-newest PYTHON=python3.13. imbalanced-learn would hold scikit-learn back.
test-newest:
	$(PYTHON) -m venv --clear _build/newest
	_build/newest/bin/python -m pip install --quiet --editable ".[book,test]"
	_build/newest/bin/python -m pip install --quiet --upgrade scikit-learn
	_build/newest/bin/pytest --ignore tests/browser

# For learners: your own copy of the lessons, in my-work/. OPTIONS="..." go to JupyterLab.
lab: $(READY)
	@$(BIN)/python -m tools.lab $(OPTIONS)

# The same copy, without JupyterLab.
my-work: $(READY)
	@$(BIN)/python -m tools.lab --copy-only

# For authors: the paired lessons, where saving a notebook also saves its source in book/.
edit: $(READY)
	$(BIN)/python -m tools.edit $(OPTIONS)

# All lessons, or some: make notebooks LESSONS="4 5"
notebooks: $(READY)
	$(BIN)/python -m tools.notebooks $(LESSONS) $(if $(KEEP),--keep $(KEEP))

# One lesson's outputs, prose and solutions: make check LESSON=4
check: $(READY)
	$(BIN)/python -m tools.check $(LESSON) $(LESSONS)

# Point the Colab buttons at a repository: make repository URL=... [BRANCH=...] [SITE=...].
# No URL unsets it.
repository: $(READY)
	$(BIN)/python -m tools.repository "$(URL)" --site "$(SITE)" $(if $(BRANCH),--branch "$(BRANCH)")

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/peers
	$(BIN)/python -m benchmarks

# How often the intervals hold the truth. It takes about half an hour on two cores.
coverage: .venv/peers
	$(BIN)/python -m benchmarks.coverage

.venv/peers: $(READY) benchmarks/requirements.txt
	$(BIN)/python -m pip install --quiet --constraint requirements.lock -r benchmarks/requirements.txt
	@touch $@

# Needs uv.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header \
		--no-annotate pyproject.toml --output-file requirements.lock

$(READY): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one with: make PYTHON=...")'
	@echo "Setting up .venv. The first time, this takes a few minutes."
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.lock --editable .
	@touch $@
