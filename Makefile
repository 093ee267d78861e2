PYTHON ?= python3
ARGS ?= --rounds 6 --minutes 10
BIN := .venv/bin

.PHONY: run test test-all lint compile

run: .venv/.installed
	$(BIN)/tourney run $(ARGS)

# Four workers even on two cores, since many tests wait on a game in real time.
test: compile
	$(BIN)/pytest -n 4 --dist worksteal -m "not alone and not slow"
	$(BIN)/pytest -m alone tests/supervisor tests/web

test-all: test
	$(BIN)/pytest -n auto -m slow

# Once, or each test worker would.
compile: .venv/.installed-dev
	$(BIN)/python -c 'from tourney.arena.warm_up import warm_up; warm_up(print, for_any_client=True)'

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
