"""Mail, against a real SMTP server on loopback."""

import email
import email.policy
import socket
import ssl
from contextlib import contextmanager

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from lxml import html

from tests.report.delivery.services import SECRET

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:Requiring AUTH")

CHANNEL = "mail: {type: email, address_env: SMTP, secret_env: KEY, sender: redian@desk.example, to: [a@desk.example, b@desk.example]}"


class Inbox:
    def __init__(self):
        self.mails, self.unknown, self.answers = [], set(), []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return f"550 no user {address}"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        answer = self.answers.pop(0) if self.answers else "250 OK"
        if answer in ("250 OK", "hang up"):
            self.mails.append(
                (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
            )
        if answer == "hang up":
            server.transport.abort()
        return answer


@pytest.fixture
def serving(desk, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    desk.subscribe("s: {channel: mail, send: daily}", channels=[CHANNEL])

    def check_login(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"redian@desk.example", SECRET.encode()), handled=False)

    @contextmanager
    def serve(scheme="smtp"):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        tls = {"ssl_context": context, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": context}
        server = Controller(Inbox(), "127.0.0.1", port, authenticator=check_login, auth_required=True, **tls)
        monkeypatch.setenv("SMTP", f"{scheme}://127.0.0.1:{port}")
        server.start()
        try:
            yield server.handler
        finally:
            server.stop()

    return serve


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_a_briefing_arrives_as_text_and_html_and_a_headline_adds_nothing(desk, serving, scheme):
    with serving(scheme) as inbox:
        assert desk.deliver("06-02 08:00") == "s: sent 1 message"
    ((recipients, mail),) = inbox.mails
    assert (recipients, mail["Subject"], mail["Bcc"]) == (
        ["a@desk.example", "b@desk.example"],
        "热点日报 · 2026-06-01",
        None,
    )
    assert "云溪至白鹭高铁开通" in mail.get_body(["plain"]).get_content()
    page = html.fromstring(mail.get_body(["html"]).get_content())
    assert sorted(page.xpath("//@href")) == ["https://a.example/x%29y", "https://alpha.example/fog"]
    assert "点我" in page.text_content()
    assert page.xpath("//b | //at") == []


def test_a_refused_mail_stays_owed_and_a_deferred_one_is_tried_again(desk, serving, monkeypatch):
    with serving() as inbox:
        with monkeypatch.context() as wrong:
            wrong.setenv("KEY", "wr0ng-key")
            assert desk.deliver().startswith("s: SMTP 535")
        with monkeypatch.context() as wrong:
            wrong.delenv("SSL_CERT_FILE")
            assert "certificate verify failed" in desk.deliver()
        inbox.answers = ["554 spam", "451 later"]
        assert desk.deliver() == "s: SMTP 554, spam"
        assert desk.deliver() == "s: sent 1 message"
    assert len(inbox.mails) == 1


@pytest.mark.parametrize(
    ("unknown", "answers", "fault"),
    [({"b@desk.example"}, [], "refused recipient 2 of 2"), (set(), ["hang up"], "no answer")],
)
def test_a_mail_that_may_have_reached_someone_is_reported_and_not_repeated(desk, serving, unknown, answers, fault):
    with serving() as inbox:
        inbox.unknown, inbox.answers = unknown, answers
        assert fault in desk.deliver()
        assert desk.deliver() == "s: nothing is due"
    assert len(inbox.mails) == 1
