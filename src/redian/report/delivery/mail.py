"""E-mail, as plain text and HTML together."""

import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import unquote, urlsplit

from redian.report.delivery.credentials import Credentials
from redian.report.delivery.messages import TIMEOUT_SECONDS, BusyError, DoubtError, Message, RefusedError

_MOST_BYTES = 100_000
"""Gmail clips a longer message."""


@dataclass
class Mail:
    credentials: Credentials
    sender: str
    to: tuple[str, ...]
    gap_seconds: float = 0

    def fits(self, message: Message) -> bool:
        return len(message.html.encode()) <= _MOST_BYTES

    def send(self, message: Message, now: float) -> None:
        mail, has_started = self._compose(message, now), False
        try:
            with closing(self._connect()) as server:
                self._log_in(server)
                has_started = True
                refused = server.send_message(mail)
                with suppress(OSError):  # The mail has been accepted, however the goodbye goes.
                    server.quit()
        except smtplib.SMTPRecipientsRefused as error:
            raise self._refusal(*next(iter(error.recipients.values()))) from None
        except smtplib.SMTPResponseException as error:
            raise self._refusal(error.smtp_code, error.smtp_error) from None
        except OSError as error:
            if has_started:
                raise DoubtError(f"the mail server gave no answer ({error})") from None
            raise BusyError(f"cannot use the mail server ({error})") from None
        if refused:
            places = ", ".join(str(self.to.index(address) + 1) for address in refused)
            raise DoubtError(f"the mail server refused recipient {places} of {len(self.to)}, and took the others")

    def _compose(self, message: Message, now: float) -> EmailMessage:
        mail = EmailMessage()
        mail["Subject"], mail["From"], mail["To"] = message.title, self.sender, ", ".join(self.to)
        mail["Date"], mail["Message-ID"] = formatdate(now), make_msgid(domain=self.sender.partition("@")[2])
        mail["Auto-Submitted"] = "auto-generated"
        mail.set_content(message.markdown, cte="base64")
        mail.add_alternative(message.html, subtype="html", cte="base64")
        return mail

    def _connect(self) -> smtplib.SMTP:
        address = urlsplit(self.credentials.address)
        host, context = str(address.hostname), ssl.create_default_context()
        if address.scheme == "smtps":
            return smtplib.SMTP_SSL(host, address.port or 465, timeout=TIMEOUT_SECONDS, context=context)
        return smtplib.SMTP(host, address.port or 587, timeout=TIMEOUT_SECONDS)

    def _log_in(self, server: smtplib.SMTP) -> None:
        address = urlsplit(self.credentials.address)
        server.ehlo_or_helo_if_needed()
        if address.scheme == "smtp" and server.has_extn("starttls"):
            server.starttls(context=ssl.create_default_context())
        if password := self.credentials.secret or unquote(address.password or ""):
            if not isinstance(server.sock, ssl.SSLSocket) and address.hostname not in ("localhost", "127.0.0.1", "::1"):
                raise RefusedError("the mail server offers no TLS, so the password was not sent")
            if not password.isascii():
                raise RefusedError("the mail password has a character that is not ASCII")
            server.login(unquote(address.username or self.sender), password)

    def _refusal(self, code: int, reply: bytes | str) -> RefusedError:
        cause = f"SMTP {code}, {reply.decode(errors='replace') if isinstance(reply, bytes) else reply}"
        for mailbox in (self.sender, *self.to):
            cause = cause.replace(mailbox, "***")
        return BusyError(cause, 30) if 400 <= code < 500 else RefusedError(cause)
