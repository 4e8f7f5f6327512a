"""The API's routes, and the pages outside its prefix."""

from django.urls import re_path

from api import web
from api.oauth import endpoints as oauth
from api.openapi import views as reference
from api.operations import views as operations
from api.resources import RESOURCES

urlpatterns = [
    *(route.pattern() for routes in RESOURCES.values() for route in routes),
    re_path(r"^\Z", web.static, name="/"),
    re_path(r"^static/(?P<name>.+)\Z", web.static, name="/static"),
    # A service worker serves only the folder that it comes from.
    re_path(r"^(?P<name>service-worker\.js)\Z", web.static, name="/static"),
    re_path(r"^docs/?\Z", reference.reference, name="/docs"),
    re_path(r"^docs/(?P<name>.+)\Z", reference.reference, name="/docs"),
    re_path(r"^openapi\.json\Z", reference.openapi, name="/openapi.json"),
    re_path(r"^openapi/(?P<game>[^/]+)\.json\Z", reference.openapi, name="/openapi.json"),
    re_path(r"^llms\.txt\Z", reference.llms_txt, name="/llms.txt"),
    re_path(r"^\.well-known/oauth-authorization-server\Z", oauth.metadata, name="/oauth"),
    re_path(r"^oauth/authorize\Z", oauth.authorize, name="/oauth"),
    re_path(r"^oauth/token\Z", oauth.TokenEndpoint.as_view(), name="/oauth"),
    re_path(r"^oauth/device\Z", oauth.DeviceEndpoint.as_view(), name="/oauth"),
    re_path(r"^oauth/revoke\Z", oauth.RevocationEndpoint.as_view(), name="/oauth"),
    re_path(r"^device/?\Z", oauth.device_page, name="/oauth"),
    re_path(r"^healthz/?\Z", operations.health, name="/healthz"),
    re_path(r"^writez/?\Z", operations.writability, name="/writez"),
    re_path(r"^readyz/?\Z", operations.readiness, name="/readyz"),
    re_path(r"^metrics/?\Z", operations.metrics, name="/metrics"),
]
