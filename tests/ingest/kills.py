"""Stopping a process at each of its writes in turn, as a kill would: with no clearing up afterwards."""

import itertools
import os
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

_WRITES = ("move_in", "put", "delete")


class Killed(BaseException):
    pass


def _counts(arguments):
    return not any(".locks" in str(argument) for argument in arguments)


@contextmanager
def killed_at(storage, step):
    """The storage's write or delete with this number does not happen. Yields a list that says whether it came to it."""
    counter, reached, unlink = itertools.count(), [], Path.unlink

    def counted(method):
        def call(self, *arguments, **options):
            if _counts(arguments) and (reached or next(counter) == step):
                reached.append(True)
                raise Killed
            return method(self, *arguments, **options)

        return call

    def unlink_while_alive(path, missing_ok=False):
        if not reached:
            unlink(path, missing_ok)

    kind = type(storage)
    with (
        mock.patch.multiple(kind, **{name: counted(getattr(kind, name)) for name in _WRITES}),
        mock.patch.object(Path, "unlink", unlink_while_alive),
        suppress(Killed),
    ):
        yield reached


@contextmanager
def before_each_write(storage, look):
    """Call `look` before each write or delete at which `killed_at` can stop."""

    def watched(method):
        def call(self, *arguments, **options):
            if _counts(arguments):
                look()
            return method(self, *arguments, **options)

        return call

    kind = type(storage)
    with mock.patch.multiple(kind, **{name: watched(getattr(kind, name)) for name in _WRITES}):
        yield


def as_a_kill_leaves_it(folder, copy):
    """Copy a home in the middle of its work. Hard links keep each file's version, so the home's caches still hold."""

    def link(source, target):
        is_changed_in_place = {".scratch", ".locks"} & set(Path(source).parts)
        return (shutil.copy2 if is_changed_in_place else os.link)(source, target)

    return shutil.copytree(folder, copy, symlinks=True, copy_function=link)
