from rest_framework.routers import SimpleRouter


class Router(SimpleRouter):
    """A path works with or without a final slash, with no redirect."""

    def __init__(self) -> None:
        super().__init__()
        self.trailing_slash = "/?"
