"""E-mail, as plain text and HTML together."""

import re
import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate
from urllib.parse import unquote, urlsplit

from redian.delivery.credentials import Credentials
from redian.delivery.messages import (
    TIMEOUT_SECONDS,
    BusyError,
    ContentError,
    DoubtError,
    LoginError,
    Message,
    RefusedError,
)

_MOST_BYTES = 100_000
"""Gmail clips a longer message."""
TLS_PORTS = (465, 994)
"""The ports that speak TLS from the start. 163 and 126 offer the second."""
_FILTERED = re.compile(r"spam|DT:SPM|content|virus|phish|垃圾|内容", re.IGNORECASE)
"""Mail has no code for a filter's refusal, so it is known by its words."""
_LOGIN_ADVICE = "check the user and the password; QQ, 163 and 126 want the authorisation code (授权码) as the password"


@dataclass
class Mail:
    credentials: Credentials
    sender: str
    to: tuple[str, ...]
    gap_seconds: float = 0

    def fits(self, message: Message) -> bool:
        return len(message.html.encode()) <= _MOST_BYTES

    def send(self, message: Message, now: float) -> str | None:
        content = self._compose(message, now).as_bytes(policy=SMTP)
        try:
            with closing(self._connect()) as server:
                self._log_in(server)
                refused = self._name_recipients(server)
                self._hand_over(server, content)
                with suppress(OSError):  # The mail has been accepted, however the goodbye goes.
                    server.quit()
        except smtplib.SMTPResponseException as error:
            raise self._refusal(error.smtp_code, error.smtp_error) from None
        except OSError as error:
            raise BusyError(f"cannot use the mail server ({error})") from None
        if not refused:
            return None
        places = ", ".join(str(self.to.index(address) + 1) for address in refused)
        fault = f"the mail server refused recipient {places} of {len(self.to)}, and took the others"
        if any(code < 500 for code in refused.values()):
            raise DoubtError(fault)  # That recipient was only put off, so the mail goes once more.
        return fault

    def _name_recipients(self, server: smtplib.SMTP) -> dict[str, int]:
        """Send the envelope, and return the code of each recipient that was refused."""
        server.ehlo_or_helo_if_needed()
        code, reply = server.mail(self.sender)
        if code != 250:
            raise self._refusal(code, reply)
        answers = {address: server.rcpt(address) for address in self.to}
        refused = {address: code for address, (code, _) in answers.items() if code not in (250, 251)}
        if refused.keys() == answers.keys():
            raise self._refusal(*answers[self.to[0]])
        return refused

    def _hand_over(self, server: smtplib.SMTP, content: bytes) -> None:
        """Send the mail itself. Only from here on can a broken connection leave it unknown whether it arrived."""
        try:
            code, reply = server.data(content)
        except smtplib.SMTPResponseException:
            raise
        except OSError as error:
            raise DoubtError(f"the mail server gave no answer ({error})") from None
        if code != 250:
            refusal = self._refusal(code, reply)
            raise ContentError(str(refusal)) if code >= 500 and _FILTERED.search(str(refusal)) else refusal

    def _compose(self, message: Message, now: float) -> EmailMessage:
        mail = EmailMessage()
        mail["Subject"], mail["From"], mail["To"] = message.title, self.sender, ", ".join(self.to)
        mail["Date"], mail["Message-ID"] = formatdate(now), f"<{message.id}@{self.sender.partition('@')[2]}>"
        mail["Auto-Submitted"] = "auto-generated"
        mail.set_content(message.text, cte="base64")
        mail.add_alternative(message.html, subtype="html", cte="base64")
        for file in message.files:
            main_type, _, subtype = file.media_type.partition("/")
            mail.add_attachment(file.content, main_type, subtype, filename=file.name)
        return mail

    def _connect(self) -> smtplib.SMTP:
        address = urlsplit(self.credentials.address)
        host, context = str(address.hostname), ssl.create_default_context()
        if address.scheme == "smtps" or address.port in TLS_PORTS:
            return smtplib.SMTP_SSL(host, address.port or 465, timeout=TIMEOUT_SECONDS, context=context)
        return smtplib.SMTP(host, address.port or 587, timeout=TIMEOUT_SECONDS)

    def _log_in(self, server: smtplib.SMTP) -> None:
        address = urlsplit(self.credentials.address)
        server.ehlo_or_helo_if_needed()
        if not isinstance(server.sock, ssl.SSLSocket) and server.has_extn("starttls"):
            server.starttls(context=ssl.create_default_context())
        if password := self.credentials.secret or unquote(address.password or ""):
            if not isinstance(server.sock, ssl.SSLSocket) and address.hostname not in ("localhost", "127.0.0.1", "::1"):
                raise RefusedError("the mail server offers no TLS, so the password was not sent")
            if not password.isascii():
                raise RefusedError("the mail password has a character that is not ASCII")
            self._authenticate(server, unquote(address.username or self.sender), password)

    def _authenticate(self, server: smtplib.SMTP, user: str, password: str) -> None:
        server.ehlo_or_helo_if_needed()
        try:
            server.login(user, password)
        except smtplib.SMTPAuthenticationError as error:
            refusal = self._refusal(error.smtp_code, error.smtp_error)
            raise refusal if isinstance(refusal, BusyError) else LoginError(f"{refusal}; {_LOGIN_ADVICE}") from None
        except smtplib.SMTPServerDisconnected:  # This is how QQ answers a wrong password.
            raise LoginError(f"the mail server hung up at the login; {_LOGIN_ADVICE}") from None

    def _refusal(self, code: int, reply: bytes | str) -> RefusedError:
        cause = f"SMTP {code}, {_decoded(reply) if isinstance(reply, bytes) else reply}"
        for mailbox in (self.sender, *self.to):
            cause = cause.replace(mailbox, "***")
        return BusyError(cause, 30) if 400 <= code < 500 else RefusedError(cause)


def _decoded(reply: bytes) -> str:
    """Decode a server's reply, which from QQ and 163 may be in GBK."""
    try:
        return reply.decode()
    except UnicodeDecodeError:
        return reply.decode("gb18030", errors="replace")
