from typing import Any

from django.db.backends.postgresql import base
from psycopg import IsolationLevel

from events import connections


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self.isolation_level = IsolationLevel.READ_COMMITTED
        return connections.connect(**conn_params)
