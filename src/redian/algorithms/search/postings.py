"""An index of the short runs of characters in a day's articles, which names the few that a query might match.

It misses none: every spelling of a character counts as one, and all that may stand inside a term is left out. The
`Matcher` then decides, so a search gives exactly what a scan of all the texts would.

The articles are indexed in segments. An entry is one number: a run's hash in its high bits, and the article's row
within the segment in its low ones. A segment's entries are sorted and cut into shards by their highest bits, so a
lookup reads one shard of each segment.
"""

from collections.abc import Callable, Sequence
from functools import cache, reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.search.patterns import UNSEEN
from redian.algorithms.search.query import And, Or, Query, Term, wanted_terms
from redian.algorithms.search.spelling import DOTS, plain_forms
from redian.core.arrays import Ints, pieces

SHARDS = pa.schema({"count": pa.int32(), "entries": pa.binary()})
"""A shard of one segment. A day's table has the first shard of every segment, then the second, and so on."""

SEGMENT = 2048
_ROW = np.uint32(SEGMENT - 1)
_MULTIPLIER = np.uint32(0x9E3779B1)
_READ_AT_ONCE = 64
"""So many texts' characters fit the processor's cache."""
_MOST_RUNS = 6
"""A term's first few runs leave so few articles that looking up more would not pay."""


def shard_count(articles: int) -> int:
    """Return into how many shards a day's segments are cut. A small day has few, since each has a fixed cost."""
    return min(1 << (articles // 16).bit_length(), 256)


def index_segment(shards: int, articles: pa.Table) -> pa.Table:
    """Return the `SHARDS` of up to `SEGMENT` articles, which have a `title` and a `text`."""
    parts, first = [], 0
    for piece in pieces(articles, _READ_AT_ONCE):
        texts = pc.binary_join_element_wise(piece["title"], piece["text"], "", null_handling="replace").to_pylist()
        codes = _plain_codes("".join(texts))
        rows = np.repeat(np.arange(first, first + len(texts), dtype=np.uint32), list(map(len, texts)))
        # A run that spans two articles counts for the first, which at worst makes that one a candidate in vain.
        codes, rows = codes[codes != 0], rows[codes != 0]
        triples, starts = _triples(codes)
        parts += [_pairs(codes) | rows[:-1], triples | rows[starts]]
        first += len(texts)
    entries = np.concatenate(parts)
    entries.sort()
    entries = entries[np.append(True, entries[1:] != entries[:-1])[: len(entries)]]
    own = np.split(entries, entries.searchsorted((np.arange(1, shards) * (2**32 // shards)).astype(np.uint32)))
    return pa.table([list(map(len, own)), list(map(_packed, own))], schema=SHARDS)


def joined(segments: Sequence[pa.Table]) -> pa.Table:
    """Return a day's table. The like shards of its segments are read together, so they are stored together."""
    shards = range(len(segments[0]))
    return pa.concat_tables(
        pa.concat_tables(segment.slice(shard, 1) for segment in segments).combine_chunks() for shard in shards
    )


def candidates(queries: Sequence[Query], articles: int, read: Callable[[Ints], pa.Table]) -> list[Ints]:
    """Return for each query the sorted rows that it might match. `read` gives some sorted rows of the day's table."""
    wanted = {run for query in queries for term in wanted_terms(query) for run in _runs_of(term.text)}
    postings = _postings(np.array(sorted(wanted), np.uint32), articles, read) if wanted else {}
    found = (_rows(query, postings) for query in queries)
    return [np.arange(articles) if rows is None else rows for rows in found]


def _rows(query: Query, postings: dict[int, Ints]) -> Ints | None:
    """Return the rows that might match, or None if any might, as with a NOT or a single character."""
    match query:
        case Term():
            return _in_all([postings[run] for run in _runs_of(query.text)])
        case And(parts):
            return _in_all([rows for part in parts if (rows := _rows(part, postings)) is not None])
        case Or(parts):
            each = [rows for part in parts if (rows := _rows(part, postings)) is not None]
            return np.unique(np.concatenate(each)) if each and len(each) == len(parts) else None
    return None


def _in_all(sets: list[Ints]) -> Ints | None:
    return reduce(lambda one, other: np.intersect1d(one, other, assume_unique=True), sets) if sets else None


def _postings(runs: Ints, articles: int, read: Callable[[Ints], pa.Table]) -> dict[int, Ints]:
    """Return the rows that have each of some sorted runs."""
    segments = len(range(0, articles, SEGMENT))
    shards = np.unique(runs.astype(int) * shard_count(articles) >> 32)
    stored = read((shards[:, None] * segments + np.arange(segments)).ravel())
    found: dict[int, list[Ints]] = {run: [] for run in runs.tolist()}
    for segment in range(segments):
        own = range(segment, len(stored), segments)
        entries = np.concatenate([_unpacked(stored["entries"][n].as_py(), stored["count"][n].as_py()) for n in own])
        starts, ends = entries.searchsorted(runs), entries.searchsorted(runs | _ROW, "right")
        for parts, start, end in zip(found.values(), starts.tolist(), ends.tolist(), strict=True):
            parts.append((entries[start:end] & _ROW).astype(np.int32) + segment * SEGMENT)
    return {run: np.concatenate(parts) for run, parts in found.items()}


def _runs_of(term: str) -> list[int]:
    codes = _plain_codes(term)
    codes = codes[codes != 0]
    return list(np.append(_triples(codes)[0], _pairs(codes))[:_MOST_RUNS].tolist())


def _pairs(codes: Ints) -> Ints:
    """Hash each two neighbouring codes, and leave the low bits free for a row."""
    hashes: Ints = (codes[:-1].astype(np.uint32) << 16 | codes[1:]) * _MULTIPLIER & ~_ROW
    return hashes


def _triples(codes: Ints) -> tuple[Ints, Ints]:
    """Hash each three neighbouring ASCII codes, and say where they start. Any English text has nearly every pair."""
    is_ascii = codes < 128
    starts = np.flatnonzero(is_ascii[:-2] & is_ascii[1:-1] & is_ascii[2:])
    first, second, third = (codes[starts + offset].astype(np.uint32) for offset in range(3))
    return (first << 16 | second << 8 | third) * _MULTIPLIER & ~_ROW, starts


def _packed(entries: Ints) -> bytes:
    """Compress the gaps between sorted entries. Their high bytes are mostly zero, so like bytes are put together."""
    gaps = np.diff(entries, prepend=np.uint32(0)).astype("<u4")
    return bytes(pa.compress(gaps.view(np.uint8).reshape(-1, 4).T.tobytes(), "zstd", asbytes=True))


def _unpacked(packed: bytes, count: int) -> Ints:
    planes = np.frombuffer(pa.decompress(packed, 4 * count, "zstd"), np.uint8).reshape(4, count)
    return np.ascontiguousarray(planes.T).view("<u4").cumsum(dtype=np.uint32)


def _plain_codes(text: str) -> Ints:
    return _code_table().take(np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32), mode="clip")


@cache
def _code_table() -> Ints:
    """Return the low 16 bits of each character's plain form, and 0 for white space and invisible characters."""
    codes = np.arange(0x30000).astype(np.uint16)
    codes[list(map(ord, plain_forms()))] = [ord(plain) & 0xFFFF for plain in plain_forms().values()]
    codes[np.isin(codes, list(map(ord, DOTS)))] = ord(DOTS[-1])  # In a name, any dot stands for any other.
    codes[[*map(ord, UNSEEN), *(code for code in range(0x3001) if chr(code).isspace())]] = 0
    return codes
