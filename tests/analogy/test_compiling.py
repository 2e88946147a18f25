"""Kernels give the same results plain and compiled, and their cache is never out of date.

These tests also try each private hook of Numba that Padan uses. Run them before raising its cap.
"""

import os
import random
import subprocess
import sys

import numba
import numpy as np
import pytest
from numba.core import caching

import padan
from padan.analogy import jit
from padan.analogy.compiling import cache
from padan.analogy.compiling.twins import twin_of
from padan.report.html.views import view_of


@jit.step
def added(number):
    return number + number


def double(number):
    return added(number)


def allocate(size):
    return len(zeros(size))


@jit.step
def zeros(size):
    return np.zeros(size)


def in_a_new_process(function):
    """Each kernel that is made knows only what is on disk."""
    return twin_of(jit.kernel(function))


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def is_loaded_from_disk():
    kernel = in_a_new_process(double)
    assert kernel(3) == 6
    return sum(kernel.stats.cache_hits.values()) == 1


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_file_is_written_again(suffix, own_cache):
    assert not is_loaded_from_disk()
    [path] = own_cache.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:40])
    assert not is_loaded_from_disk()
    assert is_loaded_from_disk()


@pytest.mark.parametrize(
    ("owner", "method"),
    [
        ("_CacheLocator", "ensure_cache_path"),  # No folder can be made.
        ("IndexDataCacheFile", "save"),  # The folder is there, but no file can be written.
    ],
)
def test_nowhere_to_write(owner, method, monkeypatch, own_cache):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(getattr(caching, owner), method, refuse)
    assert not is_loaded_from_disk()
    assert not list(own_cache.rglob("*.nbc"))


def test_a_change_to_any_other_file_drops_the_code(own_cache, monkeypatch, write):
    other = write("source/deep/steps.py", "LIMIT = 1")
    monkeypatch.setattr(cache, "_SOURCE_FOLDER", own_cache / "source")
    monkeypatch.setattr(cache, "_digest_of_source", cache._digest_of_source.__wrapped__)
    assert not is_loaded_from_disk()
    assert is_loaded_from_disk()
    other.write_text("LIMIT = 2")
    assert not is_loaded_from_disk()
    assert len(list(own_cache.rglob("*.nbc"))) == 1


def test_a_step_has_no_reference_counts(own_cache):
    """So it cannot allocate, which is how that shows."""
    assert in_a_new_process(zeros)(3).tolist() == [0, 0, 0]
    with pytest.raises(numba.TypingError):
        in_a_new_process(allocate)(3)


def results(strings, unit):
    found = padan.clusters(strings, unit=unit, jobs=1)
    solutions = padan.solve(*strings[:3], top=5, unit=unit)
    analogies = list(padan.analogies(strings, unit=unit, jobs=1))
    return "".join(found.jsonl()), view_of(found), analogies, solutions


@pytest.mark.parametrize("seed", range(8))
def test_plain_python_gives_what_machine_code_gives(seed, monkeypatch):
    rng = random.Random(seed)
    unit = "word" if seed % 4 == 3 else "char"
    parts = ["a", "b", "ab", "Ba ", " é", "彼", '"', "😀", ". ", "x" * (70 if seed == 1 else 3)]
    stems = ["".join(rng.choices(parts, k=rng.randint(1, 3))) for _ in range(14)]
    forms = ["k{}k", "k{}kan", "dik{}k", "k{} k"]
    strings = [form.format(stem) for stem in stems for form in forms]
    compiled = results(strings, unit)

    monkeypatch.setattr(jit._Mode, "is_compiled", False)
    monkeypatch.setattr(jit._Mode, "plain_seconds", 0)
    monkeypatch.setattr(jit, "_MOST_PLAIN_SECONDS", 1000)
    assert results(strings, unit) == compiled
    assert not jit.is_compiling()


def test_loading_the_kernels_imports_no_linear_algebra():
    """It would take as long as a small search. A NumPy function in a kernel can bring it in."""
    search = "list(padan.clusters([f'{n}x{n % 7}' for n in range(0, 60_000, 37)], top=5).jsonl())"
    script = f"import sys, padan; {search}; print('scipy.linalg' in sys.modules)"
    # The first run may have to compile.
    for _ in range(2):
        run = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert run.stdout.strip() == b"False", run.stderr


def test_the_examples_need_no_compiler(examples):
    script = f"""
import sys, padan
from padan.analogy import jit
jit._MOST_PLAIN_SECONDS = 1000
padan.to_html(padan.clusters(padan.read_corpus({str(examples / "travel.txt")!r})))
padan.to_html(padan.grids(padan.clusters(padan.read_corpus({str(examples / "kata.txt")!r}))))
print("numba" in sys.modules)
"""
    environment = os.environ | {jit.ALWAYS_VARIABLE: ""}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert run.stdout.strip() == b"False", run.stderr


def test_ctrl_c_in_a_kernel_that_returns_arrays_is_no_crash(write):
    script = write("long_kernel.py", LONG_KERNEL)
    assert subprocess.run([sys.executable, script], capture_output=True).stdout == b"stopped\n"


LONG_KERNEL = """
import os, signal, threading
import numpy as np
from padan.analogy.jit import compiled_kernel

@compiled_kernel
def two_arrays(rounds):
    total = 0.0
    for number in range(rounds):
        total += np.sqrt(number)
    return np.empty(int(total > 0)), np.empty(1)

two_arrays(1)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    while True:
        two_arrays(100_000_000)
except KeyboardInterrupt:
    print("stopped")
"""
