"""The five kinds of webhook: what each takes, how much and how often, and how it says no."""

import base64
import hashlib
import hmac
import re
from dataclasses import asdict, dataclass
from urllib.parse import urlencode

from redian.report.delivery.credentials import Credentials
from redian.report.delivery.markup import as_feishu_post, as_slack
from redian.report.delivery.messages import BusyError, ContentError, Message, RefusedError
from redian.report.delivery.posting import Reply, as_body, post


@dataclass
class WeCom:
    """企业微信: 4,096 bytes of Markdown, 20 times a minute."""

    credentials: Credentials
    gap_seconds: float = 3.1

    def fits(self, message: Message) -> bool:
        return len(message.markdown.encode()) <= 4096

    def send(self, message: Message, now: float) -> None:
        body = as_body({"msgtype": "markdown", "markdown": {"content": message.markdown}})
        _check(post(self.credentials.address, body), "errcode", "errmsg", waits={45009: 60, -1: 5})


@dataclass
class DingTalk:
    """钉钉: a body of 20,000 bytes, 20 times a minute. One message more blocks the bot for ten minutes."""

    credentials: Credentials
    gap_seconds: float = 3.1

    def fits(self, message: Message) -> bool:
        return len(self._body(message)) <= 20_000

    def send(self, message: Message, now: float) -> None:
        address, secret, timestamp = self.credentials.address, self.credentials.secret, int(now * 1000)
        if secret:
            signed = {"timestamp": timestamp, "sign": _signature(secret, f"{timestamp}\n{secret}")}
            address += ("&" if "?" in address else "?") + urlencode(signed)
        reply = post(address, self._body(message))
        if reply.values.get("errcode") in range(430101, 430105):
            raise ContentError(f"error {reply.values['errcode']}, {reply.values.get('errmsg')}")
        _check(reply, "errcode", "errmsg", waits={410100: 600, 130101: 600, -1: 5})

    def _body(self, message: Message) -> bytes:
        return as_body({"msgtype": "markdown", "markdown": {"title": message.title, "text": message.markdown}})


@dataclass
class Feishu:
    """飞书 and Lark: a request of 20 KB, 100 times a minute."""

    credentials: Credentials
    gap_seconds: float = 0.7

    def fits(self, message: Message) -> bool:
        return len(self._body(message, 0)) <= 19_500  # The rest is for the headers.

    def send(self, message: Message, now: float) -> None:
        reply = post(self.credentials.address, self._body(message, now))
        _check(reply, "code" if "code" in reply.values else "StatusCode", "msg", waits={11232: 30})

    def _body(self, message: Message, now: float) -> bytes:
        content = {"post": {"zh_cn": {"title": "", "content": as_feishu_post(message.markdown)}}}
        secret, timestamp = self.credentials.secret, str(int(now))
        signed = {"timestamp": timestamp, "sign": _signature(f"{timestamp}\n{secret}", "")} if secret else {}
        return as_body({"msg_type": "post", "content": content, **signed})


@dataclass
class Slack:
    """One message a second. Slack cuts text at 40,000 characters, but breaks it up anywhere after 4,000."""

    credentials: Credentials
    gap_seconds: float = 1.1

    def fits(self, message: Message) -> bool:
        return len(as_slack(message.markdown)) <= 4000

    def send(self, message: Message, now: float) -> None:
        body = as_body({"text": as_slack(message.markdown), "unfurl_links": False, "unfurl_media": False})
        reply = post(self.credentials.address, body)
        if reply.status != 200:
            cause = f", {reply.text}" if re.fullmatch("[a-z_]+", reply.text) else ""
            raise RefusedError(f"HTTP {reply.status}{cause}")


@dataclass
class PlainWebhook:
    """For a program: the whole briefing as JSON, with its text as it was crawled, and as Markdown."""

    credentials: Credentials
    gap_seconds: float = 0

    def fits(self, message: Message) -> bool:
        return True

    def send(self, message: Message, now: float) -> None:
        body = as_body(asdict(message.briefing) | {"markdown": message.markdown})
        headers = {}
        if secret := self.credentials.secret:
            headers["X-Redian-Signature"] = "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
        reply = post(self.credentials.address, body, headers)
        if reply.status >= 300:
            raise RefusedError(f"HTTP {reply.status}")


def _signature(key: str, text: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), text.encode(), "sha256")).decode()


def _check(reply: Reply, code_field: str, text_field: str, waits: dict[int, float]) -> None:
    """The group bots report their errors inside HTTP 200. `waits` has the seconds for those worth repeating."""
    code = reply.values.get(code_field)
    if not isinstance(code, int):
        raise RefusedError(
            f"HTTP {reply.status}, and not this service's kind of answer; check the address and the type"
        )
    cause = f"error {code}, {reply.values.get(text_field)}"
    if code in waits:
        raise BusyError(cause, waits[code])
    if code:
        raise RefusedError(cause)
