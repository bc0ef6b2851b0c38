"""A remote file of which only the parts that are read are fetched."""

import io
from collections.abc import Callable

_BLOCK = 2**18
"""A request for less takes hardly less time, and what lies beside a part is often read next."""


class Ranges(io.RawIOBase):
    def __init__(self, size: int, fetch: Callable[[int, int], memoryview]) -> None:
        """`fetch` returns the bytes from a start up to an end."""
        self._size, self._fetch, self._place = size, fetch, 0
        self._blocks: dict[int, memoryview] = {}

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._place = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._place, io.SEEK_END: self._size}[whence]
        return self._place

    def read(self, size: int = -1) -> bytes:
        start, end = self._place, self._size if size < 0 else min(self._place + size, self._size)
        if end <= start:
            return b""
        self._place = end
        numbers = range(start // _BLOCK, (end - 1) // _BLOCK + 1)
        if missing := [number for number in numbers if number not in self._blocks]:
            content = self._fetch(missing[0] * _BLOCK, min((missing[-1] + 1) * _BLOCK, self._size))
            for number, first in enumerate(range(0, len(content), _BLOCK), missing[0]):
                self._blocks[number] = content[first : first + _BLOCK]
        return b"".join(self._blocks[n][max(start - n * _BLOCK, 0) : end - n * _BLOCK] for n in numbers)
