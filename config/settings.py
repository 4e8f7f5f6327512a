"""Django's settings. Whatever differs between installations comes from the environment."""

import os
from pathlib import Path
from typing import Any

import psycopg
from django.core.exceptions import ImproperlyConfigured
from psycopg.conninfo import conninfo_to_dict

from config import notices
from config.logs import LOGGING as LOGGING
from events import connections


def _required(name: str) -> str:
    if not (value := os.environ.get(name)):
        raise ImproperlyConfigured(f"Set {name}, or let `tatami serve` provide it.")
    return value


def _count(name: str, default: int) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def _words(name: str, default: str) -> list[str]:
    return (os.environ.get(name) or default).replace(",", " ").split()


def _sign_up(code: str) -> Any:
    mode = (os.environ.get("TATAMI_SIGN_UP") or "open").strip().lower()
    if mode not in ("open", "code", "closed"):
        raise ImproperlyConfigured(f"TATAMI_SIGN_UP must be open, code or closed, not {mode!r}.")
    if mode == "code" and not code:
        raise ImproperlyConfigured("TATAMI_SIGN_UP=code needs TATAMI_SIGN_UP_CODE.")
    return mode


def _text_of_file(name: str) -> str | None:
    path = os.environ.get(name)
    try:
        return Path(path).read_text("utf-8-sig") if path else None
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"{name} must name a file of UTF-8 text: {error}") from None


def _web_address(name: str) -> str | None:
    url = os.environ.get(name)
    if url and not url.startswith(("https://", "http://")):
        raise ImproperlyConfigured(f"{name} must start with https:// or http://.")
    return url or None


def _database(url: str) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # psycopg's own message may quote the password.
        raise ImproperlyConfigured("DATABASE_URL is not a postgresql:// URL.") from None
    named = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}
    return {
        "ENGINE": "events.backend",
        **{setting: given.pop(key, "") for setting, key in named.items()},
        # Every process has a fixed set of threads and each keeps its connection, which costs less
        # than a pool and fails at once while the database is down.
        "CONN_MAX_AGE": None,
        "OPTIONS": {**connections.OPTIONS, "prepare_threshold": 1, **given},
    }


SECRET_KEY = _required("TATAMI_SECRET_KEY")
DATABASES = {"default": _database(_required("DATABASE_URL"))}
ALLOWED_HOSTS = _words("TATAMI_ALLOWED_HOSTS", "*")

TATAMI_SITE_NAME = os.environ.get("TATAMI_SITE_NAME") or "Tatami"
TATAMI_CONTACT = os.environ.get("TATAMI_CONTACT") or None
TATAMI_PRIVACY_TEXT = _text_of_file("TATAMI_PRIVACY_FILE")
TATAMI_PRIVACY_URL = _web_address("TATAMI_PRIVACY_URL")
TATAMI_SIGN_UP_CODE = os.environ.get("TATAMI_SIGN_UP_CODE", "").strip()
TATAMI_SIGN_UP = _sign_up(TATAMI_SIGN_UP_CODE)
TATAMI_CORS_ORIGINS = _words("TATAMI_CORS_ORIGINS", "*")
TATAMI_NOTICE_DELAY_SECONDS = _count("TATAMI_NOTICE_DELAY_SECONDS", 30)
TATAMI_RATE_LIMITS = os.environ.get("TATAMI_RATE_LIMITS", "on").lower() not in ("off", "0", "false")
TATAMI_TRUSTED_PROXIES = _count("TATAMI_TRUSTED_PROXIES", 0)
TATAMI_DATABASE_SECONDS = max(1, _count("TATAMI_DATABASE_SECONDS", 2))
TATAMI_WEB_THREADS = max(1, _count("TATAMI_WEB_THREADS", 4))
TATAMI_WEBHOOKS_ALLOW_PRIVATE = os.environ.get("TATAMI_WEBHOOKS_ALLOW_PRIVATE") == "1"

TATAMI_PUBLIC_URL = notices.public_url(os.environ.get("TATAMI_PUBLIC_URL", ""))
TATAMI_FCM_CREDENTIALS = notices.service_account(os.environ.get("TATAMI_FCM_CREDENTIALS", ""))
TATAMI_FCM_URL = (os.environ.get("TATAMI_FCM_URL") or "https://fcm.googleapis.com").rstrip("/")
EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, EMAIL_USE_TLS, EMAIL_USE_SSL = (
    notices.mail_server(os.environ.get("TATAMI_EMAIL_URL", ""), TATAMI_PUBLIC_URL)
)
DEFAULT_FROM_EMAIL = notices.mail_sender(os.environ.get("TATAMI_EMAIL_FROM", ""), TATAMI_PUBLIC_URL)
EMAIL_TIMEOUT = 5

INSTALLED_APPS = [
    "events",
    "games.server",
    "games.server.keys",
    "games.server.accounts",
    "games.server.ratings",
    "games.server.webhooks",
    "games.server.matches",
    "games.server.notices",
    "games.server.queue",
    "games.server.tournaments",
    "games.server.chat",
    "games.server.reviews",
    "games.server.stats",
    "games.server.moderation",
]
MIDDLEWARE = ["api.http.middleware.envelope", "django.middleware.security.SecurityMiddleware"]
ROOT_URLCONF = "config.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
APPEND_SLASH = False
USE_I18N = False
TIME_ZONE = "UTC"
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # each route has its own limit
PASSWORD_HASHERS = ["django.contrib.auth.hashers.ScryptPasswordHasher"]

SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TATAMI_TRUSTED_PROXIES else None
SECURE_HSTS_SECONDS = _count("TATAMI_HSTS_SECONDS", 365 * 24 * 3600)
SILENCED_SYSTEM_CHECKS = [
    "security.W002",  # pages forbid framing through their Content-Security-Policy
    "security.W003",  # there are no cookies, so there is no request to forge
    "security.W005",  # HSTS for subdomains and
    "security.W021",  # preloading are the domain owner's choice
    "security.W008",  # the API never redirects; the proxy that ends TLS does
]

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "EXCEPTION_HANDLER": "api.http.problems.handle_exception",
    "UNAUTHENTICATED_USER": None,
}
