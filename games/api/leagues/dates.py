from players.core.api.fields import Day, TimeOrDay

__all__ = ["Day", "TimeOrDay"]
