"""Where a home's files are kept: in a folder or in a bucket. Everything above this package is the same for both."""

import re
from pathlib import Path

from redian.errors import RedianError
from redian.lake.storage import mirror
from redian.lake.storage.base import Storage
from redian.lake.storage.folder import Folder

__all__ = ["Storage", "storage_at"]


def storage_at(address: Path | str) -> Storage:
    """Return the storage of a folder or of `s3://BUCKET/PREFIX`. A bucket's mirror stands for that bucket."""
    url = mirror.public(str(address))
    if url != str(address) and mirror.folder_for(url) != Path(address):
        url = str(address)  # A folder inside a mirror is only a folder.
    if url.startswith("s3://"):
        from redian.lake.storage.bucket import Bucket

        return Bucket(url)
    if re.match(r"\w\w+://|s3:/", url):
        raise RedianError(f"a home is a folder or s3://BUCKET/PREFIX, not {url}")
    return Folder(Path(address).expanduser())
