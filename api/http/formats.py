"""DRF's parser, renderer and negotiation, around msgspec."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

import msgspec
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from api.http.operation import Media
from games.engine.strict import parse_json
from games.refusal import Refusal

BODY_LIMIT = 64 * 1024
FILE_LIMIT = 4 * 1024 * 1024


def require_length(request: Request, limit: int) -> None:
    require_size(int(request.META.get("CONTENT_LENGTH") or 0), limit)


def require_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(
            "too_large",
            f"The body may not exceed {limit // 1024} KiB here.",
            reason="body_too_large",
            params={"kib": limit // 1024},
        )


class BodyParser(BaseParser):
    """Gives bytes to a route that takes `Media`, and to any other JSON, whatever the Content-Type."""

    media_type = "*/*"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        assert parser_context is not None
        require_length(parser_context["request"], BODY_LIMIT)
        raw = stream.read(BODY_LIMIT)
        if isinstance(parser_context["view"].operation.body, Media):
            return raw
        return parse_json(raw) if raw.strip() else {}


class JSONRenderer(BaseRenderer):
    media_type = "application/json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None
    ) -> bytes:
        return b"" if data is None else msgspec.json.encode(data)


class NoNegotiation(BaseContentNegotiation):
    """A route has one form, which is served whatever the client says that it sends or accepts."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return next(iter(renderers)), JSONRenderer.media_type
