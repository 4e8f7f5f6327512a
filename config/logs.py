"""Logging: a JSON object a line, or with TATAMI_LOG_FORMAT=text a line for people to read."""

import json
import logging
import re
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from config.env import Env
from config.terminal import printable

HIDDEN = "[hidden]"

# What every record has, and what Django and Celery attach that may hold a URL or task arguments.
_NOT_EXTRA = {*vars(logging.makeLogRecord({})), "message", "asctime", "request", "data"}
_WORD = re.compile(r"[^\s\"=]+")
_SECRET_FIELD = re.compile(r"(^|_)(password|secret|token|ticket|authorization|invite|seed)$", re.IGNORECASE)
_SECRET_TEXT = re.compile(
    r"(://[^\s:/@]*:)[^\s/]+(?=@)"
    r"|(\bbearer\s+)[\w.~+/=-]{16,}"
    r"|(\b(?:password|secret|token|ticket|invite)=)[^\s&'\"]+"
    # Postgres quotes the row or the value at fault on these lines of an error.
    r"|(\n(?:DETAIL|CONTEXT|LINE \d+): +).*",
    re.IGNORECASE,
)


_is_secret = lru_cache(_SECRET_FIELD.search)


def _scrub(text: str) -> str:
    if "=" not in text and ":" not in text and "bearer" not in text.lower():
        return text
    return _SECRET_TEXT.sub(lambda found: found[found.lastindex or 0] + HIDDEN, text)


def _plain(name: str, value: object) -> object:
    """A field's value as JSON can hold it, without secrets."""
    if _is_secret(name):
        return HIDDEN
    if isinstance(value, dict):
        return {str(key): _plain(str(key), item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(name, item) for item in value]
    if value is None or isinstance(value, int) or (isinstance(value, float) and abs(value) < float("inf")):
        return value
    return _scrub(str(value))


def _extras(record: logging.LogRecord) -> dict[str, object]:
    return {name: _plain(name, value) for name, value in vars(record).items() if name not in _NOT_EXTRA}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line: dict[str, object] = {
            "time": time.replace("+00:00", "Z"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _scrub(record.getMessage()),
            "pid": record.process,
        }
        line |= {name: value for name, value in _extras(record).items() if name not in line}
        if record.exc_info:
            line["exception"] = _scrub(self.formatException(record.exc_info))
        return json.dumps(line)


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        words = [
            self.formatTime(record, "%H:%M:%S"),
            f"{record.levelname.lower():<7}",
            _scrub(record.getMessage()),
        ]
        for name, value in _extras(record).items():
            bare = isinstance(value, float) or (isinstance(value, str) and _WORD.fullmatch(value))
            words.append(f"{name}={value if bare else json.dumps(value, ensure_ascii=False)}")
        lines = [" ".join(words)]
        if record.exc_info:
            lines += [f"    | {line}" for line in _scrub(self.formatException(record.exc_info)).split("\n")]
        return "\n".join(map(printable, lines))


def configuration(settings: Env) -> dict[str, Any]:
    """For `logging.config.dictConfig`."""
    formatter = TextFormatter if settings.log_format == "text" else JsonFormatter
    # These narrate each task, query or delivery, the last with its URL.
    talkative = ("celery", "kombu", "pgmq", "psycopg", "httpx", "httpcore")
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"()": f"{__name__}.{formatter.__name__}"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
        "root": {"handlers": ["stderr"], "level": settings.log_level.upper()},
        "loggers": {
            # Without handlers of their own, so that everything leaves through the root's.
            "django": {"handlers": [], "level": "WARNING"},
            # Django warns of every 4xx, which here is an ordinary answer.
            "django.request": {"level": "ERROR"},
            **{name: {"level": "WARNING"} for name in talkative},
        },
    }


# No line says where in the code or in which thread it was made, and finding out is not free.
logging._srcfile = None
logging.logThreads = logging.logMultiprocessing = False
