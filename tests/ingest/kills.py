"""Stopping a process at each of its writes in turn, as a kill would: with no clearing up afterwards."""

import itertools
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock


class Killed(BaseException):
    pass


@contextmanager
def killed_at(storage, step):
    """The storage's write or delete with this number does not happen. Yields a list that says whether it came to it."""
    counter, reached, unlink = itertools.count(), [], Path.unlink

    def counted(method):
        def call(self, *arguments, **options):
            if not any(".locks" in str(argument) for argument in arguments) and (reached or next(counter) == step):
                reached.append(True)
                raise Killed
            return method(self, *arguments, **options)

        return call

    def unlink_while_alive(path, missing_ok=False):
        if not reached:
            unlink(path, missing_ok)

    kind = type(storage)
    with (
        mock.patch.multiple(kind, **{name: counted(getattr(kind, name)) for name in ("move_in", "put", "delete")}),
        mock.patch.object(Path, "unlink", unlink_while_alive),
        suppress(Killed),
    ):
        yield reached
