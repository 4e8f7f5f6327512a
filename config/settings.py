"""Django's settings. Whatever differs between installations comes from the environment."""

from typing import Any

from psycopg.conninfo import conninfo_to_dict

from config import env, logs
from config.local.errors import LocalError
from events import connections


def _database(url: str) -> dict[str, Any]:
    given = conninfo_to_dict(url)
    named = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}
    return {
        "ENGINE": "events.backend",
        **{setting: given.pop(key, "") for setting, key in named.items()},
        # Every process has a fixed set of threads and each keeps its connection, which costs less
        # than a pool and fails at once while the database is down.
        "CONN_MAX_AGE": None,
        "OPTIONS": {**connections.OPTIONS, "prepare_threshold": 1, **given},
    }


_env = env.read()
if not (_env.secret_key and _env.database_url):
    raise LocalError("Set DATABASE_URL and TATAMI_SECRET_KEY, or let `tatami serve` provide them.")

SECRET_KEY = _env.secret_key
DATABASES = {"default": _database(_env.database_url)}
ALLOWED_HOSTS = _env.allowed_hosts
LOGGING = logs.configuration(_env)

TATAMI_SITE_NAME = _env.site_name
TATAMI_CONTACT = _env.contact
TATAMI_PRIVACY_TEXT = _env.privacy_file
TATAMI_PRIVACY_URL = _env.privacy_url
TATAMI_SIGN_UP = _env.sign_up_mode
TATAMI_SIGN_UP_CODE = _env.sign_up_code
TATAMI_CORS_ORIGINS = _env.cors_origins
TATAMI_NOTICE_DELAY_SECONDS = _env.notice_delay_seconds
TATAMI_RATE_LIMITS = _env.rate_limits
TATAMI_TRUSTED_PROXIES = _env.trusted_proxies
TATAMI_HSTS_SECONDS = _env.hsts_seconds
TATAMI_DATABASE_SECONDS = _env.database_seconds
TATAMI_REPLICA_URL = _env.replica_url
TATAMI_WEB_THREADS = _env.web_threads
TATAMI_WEBHOOKS_ALLOW_PRIVATE = _env.webhooks_allow_private
TATAMI_HEALTH_FILE = _env.health_file
TATAMI_PUBLIC_URL = _env.public_url
TATAMI_HEARTBEAT_URL = _env.heartbeat_url
TATAMI_DIRECT_DATABASE_URL = _env.direct_database_url
TATAMI_FCM_CREDENTIALS = _env.fcm_credentials
TATAMI_FCM_URL = _env.fcm_url.rstrip("/")
TATAMI_MAIL_SERVER = _env.email_url
TATAMI_MAIL_SENDER = _env.sender

INSTALLED_APPS = [
    "events",
    "server",
    "server.accounts.keys",
    "server.accounts",
    "server.results.ratings",
    "server.notices.webhooks",
    "server.matches",
    "server.notices",
    "server.queue",
    "server.tournaments",
    "server.chat",
    "server.results.reviews",
    "server.results.stats",
    "server.moderation",
]
ROOT_URLCONF = "api.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
USE_I18N = False
TIME_ZONE = "UTC"
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # each route has its own limit
PASSWORD_HASHERS = ["django.contrib.auth.hashers.ScryptPasswordHasher"]

SILENCED_SYSTEM_CHECKS = [
    "security.W001",  # the gateway sets the headers that SecurityMiddleware would
    "security.W002",  # pages forbid framing through their Content-Security-Policy
    "security.W003",  # there are no cookies, so there is no request to forge
]

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "EXCEPTION_HANDLER": "api.http.problems.handle_exception",
    "UNAUTHENTICATED_USER": None,
}
