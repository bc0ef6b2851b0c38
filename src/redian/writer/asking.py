"""Putting questions to the writer: the second try, the daily cap, and storing each answer and request."""

import json
import math
import os
import re
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any

from redian.core.days import day_of
from redian.errors import RedianError
from redian.home import Home
from redian.lake.answers import ANSWERS
from redian.lake.index import read_index
from redian.lake.store import Table
from redian.lake.writer_requests import WRITER_REQUESTS
from redian.writer import client
from redian.writer.client import Client, Messages, Reply
from redian.writer.question import Json, Question, RefusedError

BAD_JSON, FAILED_CHECK = "bad JSON", "failed check"
OVER_THE_CAP, OUT_OF_TIME, NOT_ASKED = "over the daily cap", "out of time", "not asked"

_WORTH_A_SECOND_TRY = (BAD_JSON, FAILED_CHECK, client.CUT_OFF)
_FINAL = (client.ANSWERED, client.MODERATED, *_WORTH_A_SECOND_TRY)
"""These outcomes are stored, so that the same question is not paid for again."""
_FAILURES = {
    client.WRONG_KEY: "The writer's service does not accept the key",
    client.NO_CREDIT: "The writer's account has no credit",
    client.WRONG_MODEL: "The writer's service does not have the model that writer.model names",
    client.WRONG_ADDRESS: "No writer answers at writer.base_url",
    client.REJECTED: "The writer's service rejected every request",
}
_STORE_EVERY_SECONDS = 20
"""A kill loses at most this much work. Storing each answer at once would leave thousands of small files."""


class Asker:
    """Asks a home's writer, for at most `seconds` from now. The key is by default that of `writer.key_env`."""

    def __init__(self, home: Home, key: str | None = None, seconds: float | None = None) -> None:
        if not (settings := home.settings.writer):
            raise RedianError(f"there is no writer; set `writer` in {home.settings_file.name}")
        self.outcomes: Counter[str] = Counter()
        """How each question ended."""
        self.tokens = 0
        self.failure: str | None = None
        """The cause that stopped the asking, if any."""
        self._home, self._settings = home, settings
        self._deadline = time.monotonic() + (math.inf if seconds is None else seconds)
        self._client = Client(settings, self._find_key(key))
        self._lock = threading.Lock()
        self._is_interrupted = False
        self._rejection: Reply | None = None
        self._unstored: defaultdict[tuple[Table, date], list[dict[str, Any]]] = defaultdict(list)
        self._spent = sum(row["tokens"] for row in _requests_of_today(home))
        """Today's tokens, with an estimate for each request that is under way."""

    def ask_all(self, questions: Iterable[Question]) -> None:
        """Ask in the given order, a few at once, and store the answers."""
        pool = ThreadPoolExecutor(self._settings.requests_at_once)
        try:
            distinct = {(one.digest, one.first_day, one.days, one.view): one for one in questions}
            pending = {pool.submit(self._ask_and_keep, question) for question in distinct.values()}
            while pending:
                done, pending = wait(pending, _STORE_EVERY_SECONDS, "FIRST_EXCEPTION")
                self._store()
                for future in done:
                    future.result()
        except BaseException:
            self._is_interrupted = True
            self._store()  # Whoever interrupts may not wait for the requests that are under way.
            raise
        finally:
            pool.shutdown(cancel_futures=True)
            self._store()
        self._fail_if_all_rejected()

    def ask(self, question: Question) -> Json | None:
        """Return one question's checked answer, or None if it got none. Only the requests are stored."""
        try:
            _, answer = self._settle(question)
        finally:
            self._store()
        self._fail_if_all_rejected()
        return answer

    def _find_key(self, given: str | None) -> str:
        variable = self._settings.key_env
        key = (given or (os.environ.get(variable, "") if variable else "")).strip()
        if not key and variable:
            self.failure = f"The writer has no key: the environment variable {variable} is not set"
        elif not key and self._settings.connection and given is None:
            self.failure = "The writer has no key: only Airflow can read writer.connection; give it a key_env as well"
        elif re.search("[^!-~]", key):
            self.failure = "The writer's key has a space, or a character that is not ASCII"
        return key

    def _ask_and_keep(self, question: Question) -> None:
        outcome, answer = self._settle(question)
        if outcome in _FINAL:
            row = self._about(question) | {
                "answered_at": datetime.now(UTC),
                "question": question.digest,
                "article_ids": list(question.articles),
                "content_hashes": list(question.articles.values()),
                "answer": None if answer is None else json.dumps(answer, ensure_ascii=False),
            }
            with self._lock:
                self._unstored[ANSWERS, question.first_day].append(row)

    def _settle(self, question: Question) -> tuple[str, Json | None]:
        """Ask, and after a wrong answer ask once more, saying what was wrong."""
        messages = [
            {"role": "system", "content": question.instructions},
            {"role": "user", "content": question.material},
        ]
        reply, answer, complaint = self._insist(question, messages)
        if reply.outcome in _WORTH_A_SECOND_TRY:
            messages += [
                {"role": "assistant", "content": reply.text[:2000]},
                {"role": "user", "content": f"这个回答不合格：{complaint}\n请改正，只输出完整的 JSON 对象。"},
            ]
            reply, answer, _ = self._insist(question, messages)
        with self._lock:
            self.outcomes[reply.outcome] += 1
        return reply.outcome, answer

    def _insist(self, question: Question, messages: Messages) -> tuple[Reply, Json | None, str]:
        """Make a request, and repeat it once for each fault that costs nothing and may not come again."""
        repeatable = {client.NO_JSON_MODE, client.RATE_LIMITED}
        while True:
            reply, answer, complaint = self._request(question, messages)
            if reply.outcome not in repeatable:
                return reply, answer, complaint
            repeatable.remove(reply.outcome)
            if reply.outcome == client.RATE_LIMITED:
                time.sleep(max(0, min(reply.pause, self._deadline - time.monotonic())))

    def _request(self, question: Question, messages: Messages) -> tuple[Reply, Json | None, str]:
        """Make one request if that is still allowed. Return the reply, the checked answer, and what was wrong."""
        characters = sum(len(message["content"]) for message in messages)
        asked_at, start = datetime.now(UTC), time.monotonic()
        with self._lock:
            if self.failure or self._is_interrupted:
                return Reply(NOT_ASKED), None, ""
            if start >= self._deadline:
                return Reply(OUT_OF_TIME), None, ""
            if self._spent + characters > self._settings.daily_tokens:
                return Reply(OVER_THE_CAP), None, ""
            self._spent += characters
        reply = self._client.send(messages, min(self._settings.timeout_seconds, self._deadline - start))
        # A service may charge for a reply that it did not count, or that nobody waited for.
        is_charged = reply.outcome == client.TIMED_OUT or reply.status == 200
        tokens = reply.tokens or (characters + len(reply.text) if is_charged else 0)
        row = self._about(question) | {"asked_at": asked_at, "subject_id": question.subject_id, "tokens": tokens}
        row |= {"http_status": reply.status, "characters": characters, "seconds": time.monotonic() - start}
        with self._lock:  # The lock also spares each question's check from having to be safe for threads.
            self._spent += tokens - characters
            self.tokens += tokens
            reply, answer, complaint = self._check(question, reply)
            day = day_of(asked_at, self._home.settings.timezone)
            self._unstored[WRITER_REQUESTS, day].append(row | {"outcome": reply.outcome})
            if reply.outcome == client.REJECTED:
                self._rejection = reply
            elif reply.outcome in _FAILURES:
                self.failure = self.failure or _describe(reply)
        return reply, answer, complaint

    def _check(self, question: Question, reply: Reply) -> tuple[Reply, Json | None, str]:
        if reply.outcome != client.ANSWERED:
            return reply, None, "回答太长，被截断了。" if reply.outcome == client.CUT_OFF else ""
        try:
            parsed = json.loads(re.sub(r"\A```\w*|```\Z", "", reply.text))
            # An escape could hide the key, or stand for half a character, which cannot be stored.
            parsed = json.loads(self._client.scrub(json.dumps(parsed, ensure_ascii=False)).encode())
        except (ValueError, RecursionError):
            parsed = None
        if not isinstance(parsed, dict):
            return replace(reply, outcome=BAD_JSON), None, "它不是一个 JSON 对象。"
        try:
            return reply, question.checked(parsed), ""
        except RefusedError as refusal:
            return replace(reply, outcome=FAILED_CHECK), None, str(refusal)

    def _fail_if_all_rejected(self) -> None:
        """Fail if the service took no question at all. One alone may be too long, but all point to the settings."""
        if self._rejection and set(self.outcomes) == {client.REJECTED}:
            self.failure = _describe(self._rejection)

    def _about(self, question: Question) -> dict[str, Any]:
        names = ("asked_for", "first_day", "days", "view")
        return {name: getattr(question, name) for name in names} | {"model": self._settings.model}

    def _store(self) -> None:
        with self._lock:
            for table, day in list(self._unstored):
                self._home.lake.append(table, table.from_rows(self._unstored[table, day]), str(day))
                del self._unstored[table, day]


def characters_asked_today(home: Home, first_day: date, days: int) -> int:
    """Count the characters of today's requests about a period, without those that cost nothing or came back empty."""
    paid = (row for row in _requests_of_today(home) if row["tokens"] and row["outcome"] != client.EMPTY)
    return sum(row["characters"] for row in paid if (row["first_day"], row["days"]) == (first_day, days))


def _requests_of_today(home: Home) -> list[dict[str, Any]]:
    today = day_of(datetime.now(UTC), home.settings.timezone)
    return read_index(home.lake, WRITER_REQUESTS, under=str(today)).to_pylist()


def _describe(reply: Reply) -> str:
    # Some services end with an id for each request. Without it, a failure keeps its words and is sent once a day.
    cause = re.sub(r"\W*request[ _]?id\b.*", "", reply.text, flags=re.IGNORECASE)
    details = ": ".join(filter(None, (f"HTTP {reply.status}" if reply.status else "", cause)))
    return f"{_FAILURES[reply.outcome]} ({details})"
