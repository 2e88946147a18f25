PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run test lint neural clean

run: $(INSTALLED)
	$(BIN)/padan clusters examples/travel.txt --top 8 --format table
	$(BIN)/padan grids examples/kata.txt --rows 4 --format table
	$(BIN)/padan resolve examples/passages --format table
	@mkdir -p build
	$(BIN)/padan clusters examples/travel.txt -o build/clusters.html
	$(BIN)/padan resolve examples/passages -o build/chains.html
	@echo "Open these in a browser:"
	@echo "  $(CURDIR)/build/clusters.html"
	@echo "  $(CURDIR)/build/chains.html"

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

neural: $(INSTALLED)
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[neural]'

# Drops the compiled kernels, as after a new install. An edit needs no such step.
clean:
	find src -name '*.nb[ic]' -delete

$(INSTALLED): pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	touch $@
