PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

LOWEST := build/lowest

.PHONY: run test test-lowest lint neural clean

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

# The tests of pages and servers often wait, so three processes keep two cores busy.
test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

# The tests again, with each dependency at the minimum that pyproject.toml states. The extra `neural`
# comes second, since Transformers needs later versions of some others than Padan does.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	grep -oE '"[a-z-]+>=[0-9.]+' pyproject.toml | sed 's/"//; s/>=/==/' > $(LOWEST)/constraints.txt
	$(LOWEST)/bin/pip install --quiet --disable-pip-version-check --constraint $(LOWEST)/constraints.txt --editable '.[dev]'
	$(LOWEST)/bin/pytest --numprocesses 2 --dist loadfile
	grep -E '^(torch|transformers)=' $(LOWEST)/constraints.txt > $(LOWEST)/neural.txt
	$(LOWEST)/bin/pip install --quiet --disable-pip-version-check --requirement $(LOWEST)/neural.txt
	$(LOWEST)/bin/pytest --numprocesses 2 --dist loadfile tests/neural tests/coref/test_blended*.py tests/test_stored_files.py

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
