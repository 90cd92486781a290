"""The REST API: DRF, its schema and CORS."""

from corsheaders.defaults import default_headers

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["players.api.authentication.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["config.limits.throttle.Rates"],
    "DEFAULT_PARSER_CLASSES": ["config.http.bodies.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "config.http.schema.operations.Operation",
    "EXCEPTION_HANDLER": "config.http.problems.handle_exception",
    "NON_FIELD_ERRORS_KEY": "\0",
    "UNAUTHENTICATED_USER": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Trey",
    "VERSION": "1",
    "DESCRIPTION": (
        "A referee for the dice games Threes and Three Man. Sign up with `POST /players`, create a "
        "match, and make the moves that its `awaiting` lists.\n\n"
        "Later versions only add. A client must ignore fields, event types and values that it does "
        "not know."
    ),
    "OAS_VERSION": "3.1.0",
    "SERVERS": [{"url": "/", "description": "The server that this schema came from."}],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_PATCH": False,
    "PREPROCESSING_HOOKS": ["config.http.schema.operations.without_final_slashes"],
    "POSTPROCESSING_HOOKS": [
        "config.http.schema.components.add_structs",
        "config.http.schema.deliveries.add_deliveries",
        "config.http.schema.unions.separate_unions",
        "config.http.schema.components.plain_scalars",
        "config.http.schema.components.add_error_codes",
        "config.http.schema.responses.add_headers",
        "config.http.schema.responses.add_links",
    ],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SORT_OPERATION_PARAMETERS": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/(api/|oauth/(token|revoke)$|\.well-known/oauth-authorization-server$)"
CORS_ALLOW_HEADERS = (
    *default_headers,
    *("cache-control", "idempotency-key", "if-match", "if-none-match", "last-event-id"),
    "x-request-id",
)
CORS_EXPOSE_HEADERS = (
    "Content-Disposition",
    "Date",
    "ETag",
    "Location",
    "Retry-After",
    "X-Request-Id",
)
