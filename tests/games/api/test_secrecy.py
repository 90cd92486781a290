import base64
import logging

import pytest
from django import test

from games.matches.snapshots import read_match
from games.matches.store import sql
from games.models import Match


def forms_of(secret):
    return secret.hex(), base64.b64encode(secret).decode(), repr(secret)[2:-1]


def test_no_answer_holds_a_running_matchs_secret_or_seed(ada):
    table = ada.create(seed="an unguessable seed")
    secret = read_match(Match.objects.get().id).referee.secret
    answers = [table.send("roll"), table.send("roll"), table.send("undo"), ada.get("/matches")]
    answers += [
        ada.get(table.path + part)
        for part in ("", "/events", "/rounds", "/export", "/code", "/advice", "/review")
    ]
    answers += [ada.get("/players/me/stats"), ada.get("/players/me/export")]
    text = " ".join(f"{answer.headers} {answer.getvalue().decode()}" for answer in answers)
    text += repr(read_match(table.id))
    assert not any(form in text for form in (*forms_of(secret), "unguessable"))
    assert table.move("finish")["dice"]["secret"] == secret.hex()


@pytest.mark.django_db
def test_a_crash_in_mid_move_shows_the_secret_neither_to_the_caller_nor_in_the_log(
    ada, monkeypatch, caplog
):
    def crash(change, answered):
        raise RuntimeError(change)

    table = ada.create()
    monkeypatch.setattr(sql, "write", crash)
    logging.getLogger("django.request").addHandler(caplog.handler)
    response = test.Client(raise_request_exception=False).post(
        f"/api/v1{table.path}/roll",
        content_type="application/json",
        headers={"Authorization": f"Bearer {ada.token}"},
    )
    logging.getLogger("django.request").removeHandler(caplog.handler)
    assert response.json()["code"] == "server_error"
    assert "RuntimeError: Change(" in caplog.text
    secret = read_match(Match.objects.get().id).referee.secret
    assert not any(form in caplog.text + response.text for form in forms_of(secret))
