from api.http.routes import Route
from api.recovery.views import RecoveriesView, RecoveryCodeView, RecoveryMailsView

ROUTES = [
    Route("/me/recovery-code", RecoveryCodeView),
    Route("/recovery-mails", RecoveryMailsView),
    Route("/recoveries", RecoveriesView),
]
