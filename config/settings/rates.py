"""How often one caller may ask. They are listed in docs/settings.md."""

from datetime import timedelta

from config.settings import environment


def _parse_rate(text: str) -> str:
    from limits import parse_many

    (rate,) = parse_many(text)
    if rate.amount < 1:
        raise ValueError
    return text


def _parse_redis_url(url: str) -> str:
    from redis.connection import parse_url

    parse_url(url)  # type: ignore[no-untyped-call]
    return url


def _rate(name: str, default: str, what: str) -> tuple[str, str]:
    return environment.parsed(name, default, _parse_rate, "like 100/minute or 20/5minutes"), what


RATE_LIMITS = environment.flag("TREY_RATE_LIMITS", True)
REDIS_URL = environment.parsed(
    "TREY_REDIS_URL", "", _parse_redis_url, "like redis://:password@host:6379/0", secret=True
)

#: Each rate, and what a refusal says there were too many of.
RATES = {
    "account": _rate("TREY_RATE_ACCOUNT", "30000/5minutes", "requests from this account"),
    "anonymous": _rate("TREY_RATE_ANONYMOUS", "6000/minute", "requests with no token"),
    "bad_tokens": _rate("TREY_RATE_BAD_TOKENS", "300/minute", "bad tokens from this address"),
    "sign_ups": _rate("TREY_RATE_SIGN_UPS", "500/hour", "new accounts from this address"),
    "wrong_codes": _rate("TREY_RATE_WRONG_CODES", "15/10minutes", "wrong codes from this account"),
    "wrong_codes_by_address": _rate(
        "TREY_RATE_WRONG_CODES_BY_ADDRESS", "300/10minutes", "wrong codes from this address"
    ),
    "windows": _rate("TREY_RATE_WINDOWS", "30/minute", "new windows of standings (since, until)"),
    "draws": _rate("TREY_RATE_DRAWS", "300/minute", "draws from this account"),
    "webhook_sends": _rate("TREY_RATE_WEBHOOK_SENDS", "60/minute", "webhook tests and repeats"),
    "pages": _rate("TREY_RATE_PAGES", "3000/minute", "requests for pages from this address"),
    "logins": _rate("TREY_RATE_LOGINS", "60/10minutes", "log-ins from this address"),
}

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# A lockout is no help to a password that is guessed at the first try.
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
AXES_FAILURE_LIMIT = environment.integer("TREY_LOCKOUT_FAILURES", 5, least=1)
AXES_COOLOFF_TIME = timedelta(seconds=environment.integer("TREY_LOCKOUT_SECONDS", 900, least=1))
# Together: by name alone a stranger could lock an organiser out, and by address alone, a club.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "players.core.rates.addresses.address_of"
AXES_LOCKOUT_CALLABLE = "config.limits.logins.locked_out"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False
