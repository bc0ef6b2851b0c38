"""The five kinds of webhook: what each takes, how much and how often, and how it says no."""

import base64
import hashlib
import hmac
import re
from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass
from urllib.parse import urlencode

from redian.delivery.credentials import Credentials
from redian.delivery.markup import as_feishu_post, as_plain_text, as_slack
from redian.delivery.messages import BusyError, ContentError, Message, RefusedError
from redian.delivery.posting import Reply, as_body, post


@dataclass
class WeCom:
    """企业微信: 4,096 bytes of Markdown, 20 times a minute."""

    credentials: Credentials
    gap_seconds: float = 3.1

    def fits(self, message: Message) -> bool:
        return len(message.markdown.encode()) <= 4096

    def send(self, message: Message, now: float) -> None:
        _check(post(self.credentials.address, self._body(message)), "errcode", "errmsg", waits={45009: 60, -1: 5})

    def _body(self, message: Message) -> bytes:
        return as_body({"msgtype": "markdown", "markdown": {"content": message.markdown}})


class WeComText(WeCom):
    """企业微信 as 2,048 bytes of plain text, for groups that are read in personal WeChat, which shows no Markdown."""

    def fits(self, message: Message) -> bool:
        return len(as_plain_text(message.text).encode()) <= 2048

    def _body(self, message: Message) -> bytes:
        return as_body({"msgtype": "text", "text": {"content": as_plain_text(message.text)}})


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
        waits = {410100: 600, 130101: 600, 660026: 60, -1: 5}
        _check(post(address, self._body(message)), "errcode", "errmsg", waits, filtered=range(430101, 430105))

    def _body(self, message: Message) -> bytes:
        return as_body({"msgtype": "markdown", "markdown": {"title": message.title, "text": message.markdown}})


@dataclass
class Feishu:
    """飞书 and Lark: a request of 20 KB, 100 times a minute."""

    credentials: Credentials
    gap_seconds: float = 0.7

    def fits(self, message: Message) -> bool:
        # Room is always left for a signature, so that a draft, which is made without the key, is split as it is sent.
        return len(Feishu(Credentials("", "key"))._body(message, 0)) <= 19_500  # The rest is for the headers.

    def send(self, message: Message, now: float) -> None:
        reply = post(self.credentials.address, self._body(message, now))
        # 9499 stands for any bad request, and only its words tell when the rate is the cause.
        is_too_fast = "too many request" in str(reply.values.get("msg")).lower()
        waits = {11232: 30, 9499: 30} if is_too_fast else {11232: 30}
        _check(reply, "code" if "code" in reply.values else "StatusCode", "msg", waits, filtered=[230028])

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
        files = [
            {"name": file.name, "media_type": file.media_type, "content": base64.b64encode(file.content).decode()}
            for file in message.files
        ]
        added = {"markdown": message.markdown, "id": message.id, "is_repeat": message.is_repeat, "files": files}
        body, headers = as_body(asdict(message.briefing) | added), {"Idempotency-Key": message.id}
        if secret := self.credentials.secret:
            headers["X-Redian-Signature"] = "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
        reply = post(self.credentials.address, body, headers)
        if reply.status >= 300:
            raise RefusedError(f"HTTP {reply.status}")


def _signature(key: str, text: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), text.encode(), "sha256")).decode()


def _check(
    reply: Reply, code_field: str, text_field: str, waits: Mapping[int, float], filtered: Container[int] = ()
) -> None:
    """Raise the error that a group bot reports inside its reply, which is mostly an HTTP 200.

    `waits` has the seconds to wait after each code that is worth another try. `filtered` has the filter's codes.
    """
    code = reply.values.get(code_field)
    if not isinstance(code, int):
        raise RefusedError(
            f"HTTP {reply.status}, and not this service's kind of answer; check the address and the type"
        )
    cause = f"error {code}, {reply.values.get(text_field)}"
    if code in waits:
        raise BusyError(cause, waits[code])
    if code in filtered:
        raise ContentError(cause)
    if code:
        raise RefusedError(cause)
