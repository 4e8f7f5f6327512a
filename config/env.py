"""Every setting, as read from the environment. One that cannot be understood stops the start."""

import difflib
import os
import re
from email.headerregistry import Address
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from config import broker_url, mail_settings
from config.local.errors import LocalError

_HOST = r"(\[[0-9a-f:.]+\]|[a-z0-9_.-]+)"


def _like(pattern: str, what: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.IGNORECASE):
            raise ValueError(f"it must be {what}")
        return text

    return AfterValidator(check)


def _origin(text: str) -> str:
    """As a browser sends it."""
    return re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", text.lower().removesuffix("/"))


def _file_text(name: str) -> str:
    try:
        return Path(name).expanduser().read_text("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise ValueError(f"it must name a file of UTF-8 text ({error})") from None


def _database_url(url: str) -> str:
    import psycopg

    try:
        psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # psycopg's own message may quote the password.
        raise ValueError("it is not a postgresql:// URL") from None
    return url


def _broker_url(url: str) -> str:
    if postgres := broker_url.as_postgres(url):
        _database_url(postgres)
    else:
        broker_url.parse(url)
    return url


def _service_account(text: str) -> dict[str, Any]:
    """A Google service account's key, given as its JSON or as the name of that file."""
    from google.oauth2 import service_account
    from msgspec import DecodeError, json

    credentials: Any = service_account.Credentials
    document = text if text.startswith("{") else _file_text(text)
    try:
        key = json.decode(document, type=dict[str, Any])
        if credentials.from_service_account_info(key).project_id:
            return key
    except (DecodeError, ValueError):
        pass
    raise ValueError("it is not the JSON key of a service account")


def _in_a_folder(path: Path) -> Path:
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent}")
    return path


def _setting(default: Any, example: str, name: str | None = None) -> Any:
    return Field(default, examples=[example], validation_alias=name)


_words = BeforeValidator(lambda text: text.replace(",", " ").split() if isinstance(text, str) else text)
_any_case = BeforeValidator(lambda text: text and text.lower())
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]
WebAddress = Annotated[str, _like(rf"https?://{_HOST}(:\d+)?([/?#]\S*)?", "an https:// or http:// address")]
Site = Annotated[
    str, _like(rf"https?://{_HOST}(:\d+)?/?", "an address with no path"), AfterValidator(_origin)
]
Origin = Annotated[
    str, _like(rf"\*|null|[a-z][a-z0-9+.-]*://{_HOST}(:\d+)?/?", "`*` or origins"), AfterValidator(_origin)
]
Host = Annotated[str, _like(rf"\*|{_HOST}", "`*` or host names, with no scheme or port")]


class Env(BaseSettings):
    """A field `name` is the variable `TATAMI_NAME`. docs/operations.md says what each does."""

    model_config = SettingsConfigDict(env_prefix="TATAMI_", env_ignore_empty=True, validate_default=False)

    database_url: Annotated[str, AfterValidator(_database_url)] = _setting(
        "", "postgresql://user:password@host:5432/name", "DATABASE_URL"
    )
    direct_database_url: Annotated[str, AfterValidator(_database_url)] = _setting(
        "", "postgresql://user:password@host:5432/name"
    )
    replica_url: Annotated[str, AfterValidator(_database_url)] = _setting(
        "", "postgresql://user:password@standby:5432/name"
    )
    broker_url: Annotated[str, AfterValidator(_broker_url)] = _setting(
        "", "redis://host:6379/0", "CELERY_BROKER_URL"
    )
    secret_key: str = ""
    database_seconds: PositiveInt = _setting(2, "2")
    web_threads: PositiveInt = _setting(4, "4")

    data: Folder | None = _setting(None, "/var/lib/tatami")
    cache: Folder | None = _setting(None, "/var/cache/tatami")
    postgres_bin: Folder | None = _setting(None, "/usr/lib/postgresql/17/bin")
    health_file: Annotated[Path, AfterValidator(_in_a_folder)] | None = _setting(None, "/tmp/alive")
    log_format: Annotated[Literal["json", "text"] | None, _any_case] = _setting(None, "text")
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _any_case] = _setting(
        "info", "warning"
    )

    allowed_hosts: Annotated[list[Host], NoDecode, _words] = _setting(["*"], "example.com,.example.org")
    cors_origins: Annotated[list[Origin], NoDecode, _words] = _setting(["*"], "https://app.example.com")
    trusted_proxies: NonNegativeInt = _setting(0, "1")
    hsts_seconds: NonNegativeInt = _setting(365 * 24 * 3600, "86400")
    rate_limits: bool = _setting(True, "off")
    webhooks_allow_private: bool = _setting(False, "on")

    site_name: Annotated[str, _like(r"[^\x00-\x1f]+", "one line")] = _setting("Tatami", "Our club")
    contact: str | None = None
    privacy_file: Annotated[str, AfterValidator(_file_text)] | None = _setting(None, "/etc/tatami/privacy.md")
    privacy_url: WebAddress | None = _setting(None, "https://example.com/privacy")
    sign_up: Annotated[Literal["open", "code", "closed"] | None, _any_case] = _setting(None, "closed")
    sign_up_code: str = _setting("", "sesame")

    public_url: Site = _setting("", "https://games.example.com")
    heartbeat_url: Site = _setting("", "https://games.example.com")
    notice_delay_seconds: NonNegativeInt = _setting(30, "30")
    email_url: Annotated[Any, NoDecode, AfterValidator(mail_settings.server)] = _setting(
        None, "smtp://user:password@host:587"
    )
    email_from: Annotated[Any, NoDecode, AfterValidator(mail_settings.sender)] = _setting(
        None, "Our club <club@example.com>"
    )
    fcm_credentials: Annotated[Any, NoDecode, AfterValidator(_service_account)] = _setting(
        {}, "/etc/tatami/firebase.json"
    )
    fcm_url: WebAddress = _setting("https://fcm.googleapis.com", "https://relay.example.com")

    @field_validator("*", mode="before")
    @classmethod
    def _trimmed(cls, text: str) -> str:
        """A file of settings that was saved on Windows leaves a carriage return on each."""
        if not text.strip():
            raise ValueError("it is only white space")
        return text.strip()

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.sign_up == "code" and not self.sign_up_code:
            raise ValueError("TATAMI_SIGN_UP=code needs TATAMI_SIGN_UP_CODE, such as sesame")
        if self.sign_up == "open" and self.sign_up_code:
            raise ValueError("TATAMI_SIGN_UP=open would leave TATAMI_SIGN_UP_CODE unused. Remove one")
        if self.email_url and not self.public_url:
            raise ValueError(
                "TATAMI_EMAIL_URL needs TATAMI_PUBLIC_URL, such as https://games.example.com, for links"
            )
        return self

    @property
    def sign_up_mode(self) -> Literal["open", "code", "closed"]:
        return self.sign_up or ("code" if self.sign_up_code else "open")

    @property
    def sender(self) -> Address:
        return self.email_from or Address(username="tatami", domain=urlsplit(self.public_url).hostname or "")


_FIELDS = {
    str(field.validation_alias or f"TATAMI_{name}").upper(): field for name, field in Env.model_fields.items()
}


def read() -> Env:
    """The settings as they are now. No complaint quotes a value, since some hold passwords."""
    _refuse_misspelt_names()
    try:
        return Env()
    except ValidationError as error:
        raise LocalError("\n".join(dict.fromkeys(map(_complaint, error.errors())))) from None


def _complaint(error: Any) -> str:
    cause = error["msg"].removeprefix("Value error, ").replace("Input should", "it must")
    if not error["loc"]:
        return f"{cause}."
    name = error["loc"][0].upper()
    name = name if name in _FIELDS else f"TATAMI_{name}"
    examples = "".join(f" For example: {name}={example}" for example in _FIELDS[name].examples or ())
    return f"{name} cannot be used: {cause}.{examples}"


def _refuse_misspelt_names() -> None:
    """Only near misses, since clients and container platforms set other names with the same prefix."""
    for name in os.environ:
        if name.startswith("TATAMI_") and name not in _FIELDS:
            for meant in difflib.get_close_matches(name, _FIELDS, n=1, cutoff=0.9):
                raise LocalError(f"There is no setting {name}. Did you mean {meant}?")
