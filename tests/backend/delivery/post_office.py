#!/usr/bin/python3
"""An SMTP server that wants the password "secret", and keeps letters in the Maildir "box".

Usage: post_office.py PORT. If the file "refusal" holds a line such as "RCPT 550 No such user", it
gives that reply at that point: GREETING, AUTH, MAIL, RCPT or DATA.
"""
import asyncio
import ssl
import sys
from pathlib import Path

from aiosmtpd.handlers import Mailbox
from aiosmtpd.smtp import SMTP, AuthResult


def refusal_at(point):
    file = Path("refusal")
    where, _, reply = (file.read_text() if file.exists() else "").partition(" ")
    return reply if where == point else None


def authenticate(server, session, envelope, mechanism, account):
    refusal = refusal_at("AUTH")
    is_known = (account.login, account.password) == (b"approvals", b"secret")
    return AuthResult(success=is_known and not refusal, handled=False, message=refusal)


class Office(SMTP):
    async def push(self, status):
        is_greeting = status[:4] == "220 " and "Python SMTP" in status
        await super().push(is_greeting and refusal_at("GREETING") or status)

    async def smtp_MAIL(self, argument):
        refusal = refusal_at("MAIL")
        await (self.push(refusal) if refusal else super().smtp_MAIL(argument))

    async def smtp_RCPT(self, argument):
        refusal = refusal_at("RCPT")
        await (self.push(refusal) if refusal else super().smtp_RCPT(argument))


class Box(Mailbox):
    async def handle_DATA(self, server, session, envelope):
        return refusal_at("DATA") or await super().handle_DATA(server, session, envelope)


async def serve(port):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain("certificate", "key")
    box = Box("box")

    def connect():
        return Office(
            box, hostname="test", tls_context=tls, authenticator=authenticate, auth_required=True
        )

    server = await asyncio.get_running_loop().create_server(connect, "127.0.0.1", port)
    await server.serve_forever()


asyncio.run(serve(int(sys.argv[1])))
