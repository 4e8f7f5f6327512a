from urllib.parse import urlencode

from tests.api.access import SERVED, Access
from tests.support.oauth import REQUEST, new_device


def prepare(ada, own):
    own.waiting_device = {"id": new_device()["user_code"]}


def table(own):
    device = f"/oauth/devices/{own.waiting_device['id']}"
    return {
        "getAppRequest": Access("manage", SERVED, f"/oauth/request?{urlencode(REQUEST)}"),
        "approveApp": Access("manage", SERVED, "/oauth/approvals", REQUEST),
        "getDeviceRequest": Access("manage", SERVED, device),
        "approveDevice": Access("manage", SERVED, device),
    }
