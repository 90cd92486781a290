"""Django's PostgreSQL engine, made to outlive a restart of the database."""

from typing import Any

from django.db.backends.postgresql import base

from config.database.direct_connection import set_if_direct
from players.core.db.prepared import was_hung_up_on


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        while self.pool and was_hung_up_on(connection):
            connection.close()
            self.pool.putconn(connection)
            connection = super().get_new_connection(conn_params)
        return connection

    def _configure_connection(self, connection: Any) -> bool:
        """Once for each connection. PostgreSQL compiles a plan whose estimate is high, which
        takes several times as long as running any statement of Trey's."""
        super()._configure_connection(connection)  # type: ignore[misc]
        set_if_direct(connection, {"jit": "off"})
        return True
