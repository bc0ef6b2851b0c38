"""One request to an OpenAI-compatible endpoint, and what its reply means, whichever service words it."""

import json
import re
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import requests

from redian.core.printing import printable
from redian.user_files.settings import WriterSettings

Messages = Sequence[Mapping[str, str]]

ANSWERED, EMPTY, CUT_OFF, MODERATED = "answered", "empty", "cut off", "moderated"
TIMED_OUT, RATE_LIMITED, SERVER_ERROR = "timed out", "rate limited", "server error"
REJECTED, NO_JSON_MODE = "rejected", "no JSON mode"
WRONG_KEY, NO_CREDIT, WRONG_MODEL, WRONG_ADDRESS = "wrong key", "no credit", "wrong model", "wrong address"

_LONGEST_REPLY = 4_000_000
_LONGEST_CAUSE = 300
_LONGEST_PAUSE = 20
_SHORTEST_SECRET = 8
"""A shorter key, such as the `EMPTY` that local servers take, is no secret, and hiding it would spoil other words."""

# The services agree on no status for these: no credit comes as 400, 402, 403 or 429. So their words decide.
_WORDS = {
    MODERATED: r"content exists risk|data_?inspection_?failed|content_(filter|policy)|riskdetection|sensitivecontent",
    NO_CREDIT: r"arrearage|overdue|exceeded_current_quota|insufficient[ _](balance|quota)|balance is insuff|余额不足",
    WRONG_MODEL: r"model\b.{0,80}\bnot (exist|found)|model_?not_?found|invalid model|模型不存在",
    NO_JSON_MODE: r"response_format|json[ _](mode|object)",
}
_CODES = {"1301": MODERATED, "1113": NO_CREDIT, "30001": NO_CREDIT, "1211": WRONG_MODEL, "20024": NO_JSON_MODE}
_STATUSES = {401: WRONG_KEY, 402: NO_CREDIT, 403: WRONG_KEY, 404: WRONG_ADDRESS, 405: WRONG_ADDRESS}
_STATUSES |= {408: TIMED_OUT, 429: RATE_LIMITED}
_ENDINGS = {"stop": ANSWERED, "length": CUT_OFF, "content_filter": MODERATED, "sensitive": MODERATED}


@dataclass(frozen=True)
class Reply:
    outcome: str
    text: str = ""
    """What the model wrote, or else the cause of the fault. The key is never in it."""
    status: int | None = None
    tokens: int | None = None
    """As the service counts them, if it says."""
    pause: float = 0
    """The seconds for which a service that limits the rate wants to be left alone."""


class Client:
    """Several threads may share one."""

    def __init__(self, settings: WriterSettings, key: str) -> None:
        self._settings, self._key = settings, key
        self._address = f"{settings.base_url.rstrip('/').removesuffix('/chat/completions')}/chat/completions"
        self._has_json_mode = True

    def send(self, messages: Messages, seconds: float) -> Reply:
        """Make one request, which takes at most `seconds`. After `NO_JSON_MODE`, the next goes without that mode."""
        body: dict[str, Any] = {"response_format": {"type": "json_object"}, **self._settings.extra_body}
        body |= {"model": self._settings.model, "messages": messages, "stream": False}
        if not (is_json_mode := self._has_json_mode):
            del body["response_format"]
        reply = self._post(json.dumps(body, ensure_ascii=False).encode(errors="replace"), seconds)
        if reply.outcome == NO_JSON_MODE:
            self._has_json_mode = False
            reply = reply if is_json_mode else replace(reply, outcome=REJECTED)
        text = self.scrub(reply.text)
        return replace(reply, text=text if reply.outcome in _ENDINGS.values() else printable(text)[:_LONGEST_CAUSE])

    def scrub(self, text: str) -> str:
        """Strike the key out of a server's words, which may repeat the request."""
        return text.replace(self._key, "***") if len(self._key) >= _SHORTEST_SECRET else text

    def _post(self, body: bytes, seconds: float) -> Reply:
        deadline, headers = time.monotonic() + seconds, {"Content-Type": "application/json"}
        try:
            with requests.post(
                self._address,
                body,
                headers=headers,
                auth=self._sign,
                timeout=seconds,
                stream=True,
                allow_redirects=False,  # A redirect could lead the key and the articles anywhere.
            ) as response:
                content = _read(response, deadline)
        except requests.RequestException as error:
            if isinstance(error, requests.Timeout) or time.monotonic() >= deadline:
                return Reply(TIMED_OUT)
            # urllib3 gives a reason only if it made no connection.
            if reason := getattr(error.args[0] if error.args else None, "reason", None):
                return Reply(WRONG_ADDRESS, str(reason.__cause__ or reason))
            return Reply(WRONG_ADDRESS if isinstance(error, ValueError) else SERVER_ERROR, type(error).__name__)
        return Reply(TIMED_OUT) if time.monotonic() >= deadline else _understand(response, content)

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Add the key. As a plain header, requests would replace it with a login from `~/.netrc`."""
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request


def _read(response: requests.Response, deadline: float) -> bytes:
    """Read until the deadline. A busy service sends blank lines for minutes, and each would restart a plain timeout."""

    def hang_up() -> None:
        with suppress(OSError, RuntimeError, ValueError):  # The reply has just ended by itself.
            response.raw.shutdown()

    timer, content = threading.Timer(deadline - time.monotonic(), hang_up), b""
    timer.start()
    try:
        for piece in response.iter_content(65536):
            if len(content := content + piece) > _LONGEST_REPLY:
                break
    finally:
        timer.cancel()
    return content


def _understand(response: requests.Response, content: bytes) -> Reply:
    status, values = response.status_code, None
    with suppress(ValueError, RecursionError):
        values = json.loads(content)
    if 300 <= status < 400:
        return Reply(WRONG_ADDRESS, "it redirects, and redirects are not followed", status)
    if status == 200 and _at(values, "choices", 0):
        return _completion(values)
    if status == 200 and "html" in response.headers.get("Content-Type", "") and values is None:
        return Reply(WRONG_ADDRESS, "it answers with a web page", status)
    error = _at(values, "error") or values
    outcome = _fault(status, error)
    # Services quote a part of a wrong key, which `scrub` would not recognise.
    cause = "" if outcome == WRONG_KEY else str(_at(error, "message") or error or "")
    wait = response.headers.get("Retry-After", "")
    return Reply(outcome, cause, status, pause=min(int(wait), _LONGEST_PAUSE) if wait.isdecimal() else 2)


def _completion(values: Any) -> Reply:
    choice, tokens = _at(values, "choices", 0), _at(values, "usage", "total_tokens")
    content = _at(choice, "message", "content")
    # Some servers leave out the opening tag of a model's thoughts, and thoughts that were cut off have no closing one.
    text = content.rpartition("</think>")[2].partition("<think>")[0].strip() if isinstance(content, str) else ""
    outcome = _ENDINGS.get(str(_at(choice, "finish_reason")), SERVER_ERROR)
    if not text and outcome in (ANSWERED, CUT_OFF):
        outcome = EMPTY
    is_counted = isinstance(tokens, int) and 0 < tokens < 2**31
    return Reply(outcome, "" if outcome == SERVER_ERROR else text, 200, tokens if is_counted else None)


def _fault(status: int, error: Any) -> str:
    if known := _CODES.get(str(_at(error, "code"))):
        return known
    for outcome, words in _WORDS.items():
        if status != 401 and re.search(words, str(error), re.IGNORECASE):
            return outcome
    return _STATUSES.get(status, REJECTED if 400 <= status < 500 else SERVER_ERROR)


def _at(values: Any, *path: str | int) -> Any:
    """Return what is at a path in a server's JSON, which may have any shape, or else None."""
    try:
        for step in path:
            values = values[step]
    except (LookupError, TypeError):
        return None
    return values
