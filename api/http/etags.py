"""Sparing a client the answer that it already holds."""

import hashlib

from django.http import HttpResponse, HttpResponseBase
from django.utils.http import parse_etags
from rest_framework.request import Request

HEADERS = {"If-None-Match": "An `ETag` that you hold."}


def tagged(
    request: Request, response: HttpResponseBase, content: bytes, cache: str = "no-store"
) -> HttpResponseBase:
    """The response with an ETag that stands for `content`, or 304 if the request names that."""
    tag = f'"{hashlib.blake2b(content, digest_size=12).hexdigest()}"'
    held = {each.removeprefix("W/") for each in parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))}
    if held & {tag, "*"}:
        response = HttpResponse(status=304)
    response["ETag"], response["Cache-Control"] = f"W/{tag}", cache
    return response
