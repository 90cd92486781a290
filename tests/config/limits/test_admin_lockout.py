from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from tests.config.limits.callers import at, statuses


@pytest.fixture(autouse=True)
def organisers(settings, rates, django_user_model):
    settings.AXES_ENABLED = True
    for name in "olive", "pat":
        django_user_model.objects.create_user(name, password="right", is_staff=True)


def log_in(name, password, address="2001:db8::1"):
    form = {"username": name, "password": password}
    return Client().post("/admin/login/", form, headers=at(address))


def lock_out(name):
    assert statuses(5, lambda: log_in(name, "wrong")) == [200, 200, 200, 200, 429]


def test_five_wrong_passwords_lock_out_the_right_one_on_that_network():
    lock_out("olive")
    refused = log_in("olive", "right", "2001:db8::2")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "900")
    assert "Try again in 15 min" in refused.text
    assert "sessionid" not in refused.cookies


def test_the_same_name_elsewhere_and_another_name_there_still_get_in():
    lock_out("olive")
    assert log_in("olive", "right", "192.0.2.1").status_code == 302
    assert log_in("pat", "right").status_code == 302


def test_the_lock_ends_by_itself_and_trying_meanwhile_does_not_prolong_it():
    lock_out("olive")
    for minutes, status in (14, 429), (2, 302):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))
        assert log_in("olive", "right").status_code == status


def test_a_wrong_password_is_not_stored():
    log_in("olive", "nearly-right")
    assert "nearly-right" not in str(AccessAttempt.objects.values().get())


def test_changing_the_name_each_time_meets_the_rate_of_log_ins(rates):
    rates(logins="3/minute")
    assert [log_in(f"name{n}", "wrong").status_code for n in range(4)] == [200, 200, 200, 429]


@pytest.mark.parametrize("password", ["dice", "password123"])
def test_a_short_or_common_password_cannot_be_chosen(admin_client, password):
    form = {"username": "quinn", "password1": password, "password2": password}
    assert "This password is too" in admin_client.post("/admin/auth/user/add/", form).text
