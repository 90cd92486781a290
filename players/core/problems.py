"""Why a request is refused. The error handler turns each of these into an RFC 9457 answer."""

from collections.abc import Iterable

from msgspec import Struct


class FieldError(Struct, frozen=True, omit_defaults=True):
    """One thing that is wrong: where, as a JSON pointer, and what to do about it."""

    pointer: str
    detail: str
    parameter: str | None = None


def pointer_to(path: Iterable[str | int]) -> str:
    return "/".join(["#", *(str(key).replace("~", "~0").replace("/", "~1") for key in path)])


class Problem(Exception):
    status: int
    code: str
    errors: tuple[FieldError, ...] = ()
    #: Seconds, for the `Retry-After` header.
    retry_after: int | None = None

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail


class RateLimited(Problem):
    status, code = 429, "rate_limited"

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class Unauthenticated(Problem):
    status, code = 401, "unauthenticated"


class Malformed(Problem):
    status, code = 400, "malformed"


class TooLarge(Problem):
    status, code = 413, "too_large"


class Invalid(Problem):
    status, code = 422, "invalid"

    def __init__(self, *errors: FieldError) -> None:
        named = (f"{error.pointer[2:] or 'body'}: {error.detail}" for error in errors[:3])
        super().__init__(" ".join(named))
        self.errors = errors

    @classmethod
    def at(cls, *path: str | int, detail: str) -> "Invalid":
        return cls(FieldError(pointer_to(path), detail))

    @classmethod
    def parameter(cls, name: str, detail: str) -> "Invalid":
        return cls(FieldError(pointer_to([name]), detail, parameter=name))


class IdempotencyMismatch(Problem):
    status, code = 422, "idempotency_mismatch"


class NotFound(Problem):
    status, code = 404, "not_found"


class Forbidden(Problem):
    status, code = 403, "forbidden"


class WrongCode(Forbidden):
    """Counted, so that codes cannot be guessed."""


class InsufficientScope(Forbidden):
    code = "insufficient_scope"


class StaleVersion(Problem):
    status, code = 412, "stale_version"


class Conflict(Problem):
    status = 409


class RequestInProgress(Conflict):
    code = "request_in_progress"
    retry_after = 1


class LimitReached(Conflict):
    code = "limit_reached"


class Unavailable(Problem):
    status, code = 503, "unavailable"
    retry_after = 1


class Busy(Unavailable):
    """A lock could not be had. Whoever began the transaction may roll it back and try again."""
