from typing import Any

from django.db.backends.postgresql import base, client
from psycopg import IsolationLevel

from events import connections


class DatabaseClient(client.DatabaseClient):
    """The psql of `dbshell`, which must choose among several hosts as the server does."""

    @classmethod
    def settings_to_cmd_args_env(cls, settings_dict: Any, parameters: Any) -> Any:
        arguments, env = super().settings_to_cmd_args_env(settings_dict, parameters)
        return arguments, {
            **(env or {}),
            "PGTARGETSESSIONATTRS": settings_dict["OPTIONS"]["target_session_attrs"],
        }


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = DatabaseClient

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self.isolation_level = IsolationLevel.READ_COMMITTED
        return connections.connect(**conn_params)

    def set_autocommit(self, autocommit: bool, *args: Any, **options: Any) -> None:
        """Turning it off is how `atomic` begins a transaction."""
        super().set_autocommit(autocommit, *args, **options)
        if not autocommit and self.connection.pooled:
            with self.wrap_database_errors:
                self.connection.set_limits(local=True)
