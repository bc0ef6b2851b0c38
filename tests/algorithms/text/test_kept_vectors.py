import pyarrow as pa
import pytest

from redian.algorithms.text import kept_vectors
from redian.algorithms.text.grams import pair_vectors
from redian.algorithms.text.kept_vectors import KeptVectors

FOG, PORT, RAIL, FERRY = "大雾致青岚港封航", "青岚港恢复通航", "云溪高铁开通", "轮渡因大雾停航"


def ask(kept, *texts):
    """Check that the rows are those made from nothing, and return the texts that had to be read."""
    keys, read = pa.array(texts, pa.string()), []

    def make(is_new):
        read.extend(keys.filter(is_new).to_pylist())
        return pair_vectors(read)

    assert kept.get(keys, make).term_lists() == pair_vectors(texts).term_lists()
    return read


def test_only_new_rows_are_made():
    kept = KeptVectors()
    assert ask(kept, FOG, PORT, FOG) == [FOG, PORT, FOG]
    assert ask(kept, FERRY, "", PORT) == [FERRY, ""]
    assert ask(kept, PORT, FOG, FERRY) == []


def test_rows_that_are_no_longer_asked_for_are_let_go():
    kept = KeptVectors()
    ask(kept, FOG, PORT, RAIL)
    assert ask(kept, PORT) == []
    assert ask(kept, FOG, PORT) == [FOG]
    assert ask(kept) == []


@pytest.mark.parametrize(("most", "read"), [(10, [FOG, PORT]), (20, [])])
def test_too_many_entries_are_not_kept(monkeypatch, most, read):
    monkeypatch.setattr(kept_vectors, "_MOST_ENTRIES", most)
    kept = KeptVectors()
    ask(kept, FOG, PORT)
    assert ask(kept, FOG, PORT) == read
