"""Compiled loops, whose cache a crash may have damaged."""

import runpy

import pytest

from redian.core.compiled import compiled

LOOP = "def double(number):\n    return number * 2\n"


@pytest.mark.parametrize(("suffix", "kept"), [("nbi", 0), ("nbc", 0), ("nbi", 40), ("nbc", 200)])
def test_a_damaged_cache_is_made_again(tmp_path, monkeypatch, suffix, kept):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    (tmp_path / "loops.py").write_text(LOOP)
    double = runpy.run_path(str(tmp_path / "loops.py"), run_name=__name__)["double"]
    assert compiled(double)(2) == 4
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:kept])
    assert compiled(double)(3) == 6
    assert file.stat().st_size > kept
