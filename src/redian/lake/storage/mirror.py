"""Where a bucket's files are mirrored on this machine, for code that needs them as paths."""

import hashlib
import os
import re
from pathlib import Path

ENDPOINT_VARIABLES = ("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT")


def folder_for(url: str) -> Path:
    """Return the folder that mirrors a bucket. Its name covers the endpoint, as two stores may share a name."""
    endpoints = [os.environ.get(name) for name in ENDPOINT_VARIABLES]
    own = hashlib.sha256(repr([url, endpoints]).encode()).hexdigest()[:12]
    cache = os.environ.get("REDIAN_CACHE") or Path.home() / ".cache" / "redian"
    return Path(cache).absolute() / f"bucket-{own}" / url.removeprefix("s3://")


def public(text: str) -> str:
    """Replace each mirrored path in a message by its address in the bucket, which is the file to edit."""
    if "bucket-" not in text:
        return text
    cache = folder_for("s3://any").parent.parent
    return re.sub(re.escape(f"{cache}{os.sep}bucket-") + r"[0-9a-f]{12}[/\\]", "s3://", text)
