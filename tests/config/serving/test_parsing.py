import pytest
from gunicorn.config import Config
from gunicorn.http.unreader import IterUnreader

from config.serving.gunicorn_c_parser import RequestOfEitherParser

HEAD = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.mark.parametrize(
    ("pieces", "unused"), [([HEAD], "_parse_python"), ([HEAD[:9], HEAD[9:]], "_parse_fast")]
)
def test_only_a_head_that_came_whole_is_parsed_in_c(pieces, unused, monkeypatch):
    monkeypatch.setattr(f"gunicorn.http.message.Request.{unused}", None)
    request = RequestOfEitherParser(Config(), IterUnreader(pieces), ("127.0.0.1", 1))
    assert (request.path, request.headers) == ("/healthz", [("HOST", "localhost")])


def test_a_head_request_logs_no_warning(shared_server):
    before = len(shared_server.log)
    for path in ("/healthz", "/api/v1/variants", "/admin/login/", "/static/admin/css/base.css"):
        assert shared_server.request("HEAD", path).ok
    # Its line comes after anything that the others have to say.
    assert shared_server.get("/healthz").ok
    assert '"level": "warning"' not in shared_server.log[before:]
