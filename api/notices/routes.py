from api.http.routes import Route
from api.notices.views import DevicesView, DeviceView, UnsubscribeView, VerificationView

ROUTES = [
    Route("/devices", DevicesView),
    Route("/devices/{id}", DeviceView),
    Route("/me/email/verify", VerificationView),
    Route("/unsubscribe/{code}", UnsubscribeView),
]
