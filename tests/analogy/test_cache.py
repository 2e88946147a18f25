"""The cache of compiled kernels may be damaged, full or missing."""

import numba
import pytest
from numba.core import caching

from padan.analogy.jit import kernel


def double(number):
    return 2 * number


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_file_is_written_again(suffix, tmp_path):
    kernel(double)(1)
    [path] = tmp_path.rglob(f"*.{suffix}")
    cut_short = path.read_bytes()[:40]
    path.write_bytes(cut_short)
    assert kernel(double)(2) == 4

    # Each call of `kernel` is like a new process, which knows only what is on disk.
    again = kernel(double)
    assert again(3) == 6
    assert sum(again.stats.cache_hits.values()) == 1


@pytest.mark.parametrize(
    ("owner", "method"),
    [
        ("_CacheLocator", "ensure_cache_path"),  # No folder can be made.
        ("IndexDataCacheFile", "save"),  # The folder is there, but no file can be written.
    ],
)
def test_nowhere_to_write(owner, method, monkeypatch, tmp_path):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(getattr(caching, owner), method, refuse)
    assert kernel(double)(2) == 4
    assert not list(tmp_path.rglob("*.nbc"))
