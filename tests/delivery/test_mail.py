"""Mail, against a real SMTP server on loopback."""

import email
import email.policy
import io
import os
import socket
import ssl
from contextlib import contextmanager

import openpyxl
import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from lxml import html

from redian.delivery import mail as mailing
from tests.delivery.services import SECRET

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:Requiring AUTH")

CHANNEL = "mail: {type: email, address_env: SMTP, secret_env: KEY, sender: redian@desk.example, to: [a@desk.example, b@desk.example]}"


class Inbox:
    def __init__(self):
        self.mails, self.unknown, self.answers = [], set(), []
        self.logins, self.hangs_up_at, self.banned_word = 0, [], None

    async def handle_MAIL(self, server, session, envelope, address, options):
        if "MAIL" in self.hangs_up_at:
            self.hangs_up_at.remove("MAIL")
            server.transport.abort()
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return f"550 no user {address}"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        answer = self.answers.pop(0) if self.answers else "250 OK"
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        if self.banned_word and self.banned_word in mail.get_body(["plain"]).get_content():
            return "554 DT:SPM"
        if answer in ("250 OK", "hang up"):
            self.mails.append((envelope.rcpt_tos, mail))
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
        server.event_handler.logins += 1
        if given == (b"redian@desk.example", SECRET.encode()):
            return AuthResult(success=True)
        if "AUTH" in server.event_handler.hangs_up_at:  # As QQ does.
            server.transport.abort()
            return AuthResult(success=False)
        return AuthResult(success=False, handled=False, message="535 请使用授权码登录".encode("gbk"))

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
        inbox.answers = ["554 over quota", "451 later"]
        assert desk.deliver() == "s: SMTP 554, over quota"
        assert desk.deliver() == "s: sent 1 message"
    assert len(inbox.mails) == 1


def test_a_recipient_who_does_not_exist_is_reported_and_the_others_get_no_repeat(desk, serving):
    with serving() as inbox:
        inbox.unknown = {"b@desk.example"}
        assert "refused recipient 2 of 2" in desk.deliver()
        assert desk.deliver() == "s: nothing is due"
    assert len(inbox.mails) == 1


def test_a_hang_up_before_the_mail_is_no_doubt_and_one_after_it_brings_a_repeat_with_the_same_id(desk, serving):
    with serving() as inbox:
        inbox.hangs_up_at, inbox.answers = ["MAIL"], ["hang up"]
        assert "no answer" in desk.deliver()
        assert desk.deliver() == "s: sent 1 message"
    (_, first), (_, second) = inbox.mails
    assert (first["Subject"] + "（可能重复）", first["Message-ID"]) == (second["Subject"], second["Message-ID"])


@pytest.mark.parametrize(("hangs_up_at", "words"), [(["AUTH"], "hung up at the login"), ([], "535, 请使用授权码登录")])
def test_a_wrong_password_is_named_and_tried_only_once(desk, serving, monkeypatch, hangs_up_at, words):
    desk.subscribe("s: {channel: mail, send: daily}", "t: {channel: mail, send: daily}", channels=[CHANNEL])
    monkeypatch.setenv("KEY", "wr0ng-key")
    with serving() as inbox:
        inbox.hangs_up_at = hangs_up_at
        outcome = desk.deliver()
    assert (outcome.count(words), outcome.count("authorisation code")) == (2, 2)
    assert inbox.logins <= 2  # One connection, on which smtplib tries both PLAIN and LOGIN.


def test_a_port_that_starts_with_tls_needs_no_smtps(desk, serving, monkeypatch):
    assert 994 in mailing.TLS_PORTS
    with serving("smtps"):
        port = int(os.environ["SMTP"].rpartition(":")[2])
        monkeypatch.setattr(mailing, "TLS_PORTS", (port,))
        monkeypatch.setenv("SMTP", f"smtp://127.0.0.1:{port}")
        assert desk.deliver() == "s: sent 1 message"


def test_a_spam_filter_holds_back_one_topic_but_if_it_refuses_all_they_stay_owed(desk, serving):
    desk.subscribe("s: {channel: mail, send: daily, top: 3}", channels=[CHANNEL])
    with serving() as inbox:
        inbox.banned_word = "热点日报"
        assert "sent" not in desk.deliver()
        inbox.banned_word = "### 2."
        assert "sent 2 messages; the service's filter refused the message with topic 2" in desk.deliver()
        assert desk.deliver() == "s: nothing is due"


def test_a_monthly_report_is_attached(desk, serving):
    desk.subscribe("s: {channel: mail, send: monthly, watchlist: 港口}", channels=[CHANNEL])
    with serving() as inbox:
        assert desk.deliver("07-01 08:00") == "s: sent 1 message"
    ((_, mail),) = inbox.mails
    (file,) = mail.iter_attachments()
    assert (mail["Subject"], file.get_filename()) == ("港口 媒体监测报告 · 2026-06", "港口-2026-06.xlsx")
    assert openpyxl.load_workbook(io.BytesIO(file.get_content())).sheetnames[:2] == ["概览", "重点负面"]
