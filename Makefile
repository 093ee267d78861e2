PYTHON ?= python3
ARGS ?= --rounds 6 --minutes 10
BIN := .venv/bin

.PHONY: run test lint

run: .venv/.installed
	$(BIN)/tourney run $(ARGS)

# Four workers even on two cores, since many tests wait on a game in real time.
test: .venv/.installed-dev
	$(BIN)/pytest -n 4 --dist worksteal -m "not alone"
	$(BIN)/pytest -m alone tests/guests tests/web

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tourney needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.installed
