"""A channel's address and key. A webhook's address is itself the secret, so neither may reach a log or an error."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from redian.errors import RedianError
from redian.user_files.subscriptions import Channel

Connections = Callable[[str], Any]
"""Finds an Airflow connection by its id."""

_SHORTEST_HIDDEN = 6
"""A shorter piece of an address, such as `send` or `hook`, is no key, and would hide ordinary words."""


@dataclass(frozen=True)
class Credentials:
    address: str = field(repr=False)
    secret: str = field(default="", repr=False)

    def scrub(self, text: str) -> str:
        """Strike the address and the key out of a server's or a library's words, which may repeat the request."""
        pieces = {piece for piece in re.split(r"[/?&=:@]", self.address) if len(piece) >= _SHORTEST_HIDDEN}
        parts = {self.address, self.secret, urlsplit(self.address).password or "", *pieces}
        for part in sorted({*parts, *map(unquote, parts)} - {""}, key=len, reverse=True):
            text = text.replace(part, "***")
        return text


def credentials_of(channel: Channel, connections: Connections | None) -> Credentials:
    """Look up a channel's address and key: in its connection under Airflow, and otherwise in its variables."""
    if channel.connection and connections:
        origin = f"the connection {channel.connection}"
        found = _from_connection(channel, connections(channel.connection))
    elif channel.address_env:
        origin = f"the variable {channel.address_env}"
        found = Credentials(_variable(channel.address_env), _variable(channel.secret_env) if channel.secret_env else "")
    else:
        raise RedianError("only Airflow can read this channel's connection; give it an address_env as well")
    schemes = ("smtp", "smtps") if channel.type == "email" else ("https", "http")
    if not _is_address(found.address, schemes):
        raise RedianError(f"{origin} must hold an address that starts with {':// or '.join(schemes)}://")
    return found


def _variable(name: str) -> str:
    if not (value := os.environ.get(name, "").strip()):
        raise RedianError(f"the environment variable {name} is not set")
    return value


def _from_connection(channel: Channel, connection: Any) -> Credentials:
    """Read an Airflow connection. A webhook's address is kept as its password, which Airflow encrypts and masks."""
    if channel.type != "email":
        return Credentials((connection.password or "").strip(), connection.extra_dejson.get("secret", ""))
    login = f"{quote(connection.login, safe='')}@" if connection.login else ""
    return Credentials(f"smtp://{login}{connection.host}:{connection.port or 587}", connection.password or "")


def _is_address(address: str, schemes: tuple[str, ...]) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0 and not re.search("[^!-~]", address)
    except ValueError:
        return False
