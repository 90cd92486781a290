import re

from games.leagues.access import OPERATOR
from games.leagues.members.managers import create_league_token
from games.models.webhook import TYPES, Webhook
from tests.games.admin.staff import link, organiser_of, words
from tests.games.leagues.club import Club
from tests.games.webhooks.receiver import send_what_is_due


def test_an_organiser_adds_watches_mends_and_deletes_a_webhook(db, settings, new_receiver):
    settings.WEBHOOKS, club, hook = "managers", Club(), new_receiver()
    olga = organiser_of(club.league)
    listing = f"/admin/games/league/{club.league.id}/webhooks/"
    adding = link(olga.get(listing), "Add a webhook")
    form = {"url": hook.url, "types": TYPES, "form_key": "a" * 32}
    assert "Give a URL such as" in words(olga.post(adding, form | {"url": "bot"}))
    [hook.secret] = re.findall(r"whsec_\S+", words(olga.post(adding, form)))
    assert "added already" in words(olga.post(adding, form, follow=True))
    page = link(olga.get(listing), hook.url)

    hook.answer = lambda message: 410
    club["Ada"]
    send_what_is_due()
    shown = words(olga.get(page))
    assert "It is off. It answered 410 Gone." in shown
    assert "whsec_" not in shown
    hook.answer = lambda message: 200
    for button in ({"turn_on": ""}, {"again": hook.tried[0]["id"]}, {"test": ""}):
        olga.post(page, button)
    assert "no such delivery" in words(olga.post(page, {"again": "x"}, follow=True))
    send_what_is_due()
    assert [each["type"] for each in hook.taken] == ["league.changed", "webhook.test"]
    olga.post(link(olga.get(page), "Delete"))
    assert not Webhook.objects.exists()


def test_another_leagues_token_and_a_managers_own_webhook_are_out_of_reach(db, new_receiver):
    club, hook = Club(), new_receiver()
    olga, root = organiser_of(club.league), f"/admin/games/league/{club.league.id}"
    theirs, _ = create_league_token(Club().league, "Bot", OPERATOR)
    form = {"url": hook.url, "types": TYPES, "token": theirs.id}
    assert "Select a valid choice" in words(olga.post(f"{root}/add-webhook/", form))
    hook.register(club.account("Ada", manages=True))
    assert olga.get(f"{root}/webhook/{hook.id}/").status_code == 404
