"""Stand-ins on loopback for a push service, FCM and a mail server, which check what their documents ask."""

import asyncio
import base64
import email
import email.policy
import json
import logging
import re
import secrets
import struct
import time
from contextlib import contextmanager
from urllib.parse import parse_qs

import jwt
import pytest
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from config.local.ports import LOOPBACK, free_port
from config.mail_settings import sender, server
from tests.support.background import work
from tests.support.receiver import Receiver

SITE = "https://tatami.test"
P256 = ec.SECP256R1()


def to_base64(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def from_base64(text):
    return base64.urlsafe_b64decode(text + "==")


def deliver_all():
    """Do what the sweeper and the worker would do now."""
    work("recovery", "reminder", "delivery", "mail")


class Subscriber:
    """A browser's keys. It decrypts by RFC 8291 itself, not with the server's library."""

    def __init__(self, key=None, auth=None):
        self.key, self.auth = key or ec.generate_private_key(P256), auth or secrets.token_bytes(16)
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        self.point = self.key.public_key().public_bytes(*form)

    def decrypt(self, body):
        salt, record_size, key_size = struct.unpack("!16sIB", body[:21])
        sender, record = body[21 : 21 + key_size], body[21 + key_size :]
        assert len(record) <= record_size
        shared = self.key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(P256, sender))
        material = HKDF(hashes.SHA256(), 32, self.auth, b"WebPush: info\0" + self.point + sender).derive(
            shared
        )
        key = HKDF(hashes.SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(hashes.SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]


class PushService(Receiver):
    def __init__(self):
        super().__init__()
        self.status, self.subscribers = 201, {}

    def subscribe(self, server_key):
        """A subscription as a browser gives it, which takes only pushes that are signed with this key."""
        path, subscriber = f"/push/{secrets.token_hex(8)}", Subscriber()
        self.subscribers[path] = subscriber, server_key
        keys = {"p256dh": to_base64(subscriber.point), "auth": to_base64(subscriber.auth)}
        return {"endpoint": f"http://{LOOPBACK}:{self.port}{path}", "expirationTime": None, "keys": keys}

    def add_device(self, account):
        subscription = self.subscribe(account.get("/server")["web_push_key"])
        return account.post("/devices", {"kind": "web_push", "subscription": subscription})

    def pushes(self):
        return [self._opened(request) for request in self.received]

    def _opened(self, request):
        subscriber, server_key = self.subscribers[request.path]
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", request.headers["Authorization"]).groups()
        assert key == server_key
        signer = ec.EllipticCurvePublicKey.from_encoded_point(P256, from_base64(key))
        claims = jwt.decode(
            token, signer, ["ES256"], audience=f"http://{LOOPBACK}:{self.port}", leeway=30 * 86400
        )
        assert claims["exp"] <= time.time() + 86400
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert request.headers["Content-Encoding"] == "aes128gcm"
        assert request.headers["TTL"].isdecimal()
        assert len(request.body) <= 4096
        return json.loads(subscriber.decrypt(request.body))


class Google(Receiver):
    """The token endpoint of a service account, and FCM's `messages:send`."""

    def __init__(self):
        super().__init__()
        self.origin, self.answer = f"http://{LOOPBACK}:{self.port}", self._answer
        self.key = rsa.generate_private_key(65537, 2048)
        self.access_tokens, self.messages, self.refusal = [], [], None
        pem = self.key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        self.credentials = {
            "type": "service_account",
            "project_id": "dojo",
            "client_email": "sender@dojo.test",
            "private_key": pem.decode(),
            "token_uri": f"{self.origin}/token",
        }

    def _answer(self, handler):
        request = self.received[-1]
        status, body = self._grant(request) if request.path == "/token" else self._send(request)
        handler.send_response(status)
        for name, value in self.headers.items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(json.dumps(body).encode())

    def _grant(self, request):
        form = parse_qs(request.body.decode())
        assert form["grant_type"] == ["urn:ietf:params:oauth:grant-type:jwt-bearer"]
        claims = jwt.decode(
            form["assertion"][0], self.key.public_key(), ["RS256"], options={"verify_aud": False}
        )
        assert claims["iss"] == "sender@dojo.test"
        assert claims["scope"].endswith("/auth/firebase.messaging")
        self.access_tokens.append(secrets.token_hex(8))
        return 200, {"access_token": self.access_tokens[-1], "expires_in": 3600, "token_type": "Bearer"}

    def _send(self, request):
        assert request.path == "/v1/projects/dojo/messages:send"
        if request.headers["Authorization"].removeprefix("Bearer ") not in self.access_tokens:
            return 401, {"error": {"status": "UNAUTHENTICATED"}}
        if self.refusal:
            return self.refusal
        message = request.payload["message"]
        assert all(isinstance(value, str) for value in message["data"].values())
        assert (
            len(json.dumps([message["data"], message["notification"]], ensure_ascii=False).encode()) <= 4096
        )
        self.messages.append(message)
        return 200, {"name": "projects/dojo/messages/1"}


class MailServer:
    def __init__(self):
        self.port, self.envelopes, self.reply = free_port(), [], "250 OK"
        self.offered, self.greetings, self.seconds = [], [], 0

    async def handle_DATA(self, _, session, envelope):
        self.offered.append(email.message_from_bytes(envelope.content)["Message-ID"])
        self.greetings.append(session.host_name)
        await asyncio.sleep(self.seconds)
        if self.reply.startswith("250"):
            self.envelopes.append(envelope)
        return self.reply

    @contextmanager
    def running(self, **options):
        # It narrates each line from a thread that outlives the test's captured output.
        logging.getLogger("mail.log").setLevel(logging.WARNING)
        controller = Controller(
            self, LOOPBACK, self.port, server_hostname="mail.test", ready_timeout=60, **options
        )
        controller.start()
        try:
            yield self
        finally:
            controller.stop()

    @property
    def mails(self):
        return [
            email.message_from_bytes(each.content, policy=email.policy.default) for each in self.envelopes
        ]

    def code(self, index=-1):
        return re.search(r"asked for it: (\S+)", self.mails[index].get_content())[1]


@pytest.fixture
def push_service(settings):
    settings.TATAMI_WEBHOOKS_ALLOW_PRIVATE = True
    with PushService().running() as running:
        yield running


@pytest.fixture
def google(settings):
    with Google().running() as running:
        settings.TATAMI_FCM_CREDENTIALS, settings.TATAMI_FCM_URL = running.credentials, running.origin
        yield running


@pytest.fixture
def mail_settings(settings):
    settings.TATAMI_PUBLIC_URL, settings.TATAMI_MAIL_SENDER = SITE, sender("Club, North <club@tatami.test>")
    settings.TATAMI_MAIL_SERVER = server(f"smtp://{LOOPBACK}:1")


@pytest.fixture
def mail_server(settings, mail_settings):
    with MailServer().running() as running:
        settings.TATAMI_MAIL_SERVER = server(f"smtp://{LOOPBACK}:{running.port}")
        yield running
