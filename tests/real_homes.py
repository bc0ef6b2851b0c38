"""Homes of real news. Several tests need the same news, and it takes long to build, so they copy the first home."""

import hashlib
import shutil
from pathlib import Path

from tests.support import redian


class RealHomes:
    """Runs commands in this process. A new home that imports known news gets a copy, and builds only what differs."""

    def __init__(self, folder):
        self._folder = folder
        """It has the first home that was built from each file, under the file's digest."""
        self._begun = {}
        """Where each new home of unknown news will be kept, once it is built."""

    def run(self, *words):
        """Run a command whose last word is its home, if it has one, and return what it prints."""
        verb, home = words[0], Path(words[-1])
        if verb == "import" and not (home / "lake").exists():
            kept = self._folder / hashlib.sha256(Path(words[1]).read_bytes()).hexdigest()
            if kept.exists():
                shutil.copytree(kept, home, symlinks=True, dirs_exist_ok=True)
                return ""
            self._begun[home] = kept
        printed = redian(*words).stdout
        if verb == "build" and (kept := self._begun.pop(home, None)):
            shutil.copytree(home, kept, symlinks=True, ignore=shutil.ignore_patterns("*.yaml"))
        return printed
