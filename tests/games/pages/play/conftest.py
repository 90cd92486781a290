import pytest
from playwright.sync_api import expect

from tests.games.pages.play.phone import Phone
from tests.support.api import sign_up

PATIENCE_MS = 60_000


@pytest.fixture
def site(shared_server):
    return shared_server


@pytest.fixture
def new_phone(new_page, site, browser_errors):
    """With a name, the phone has that account, as its `client`."""
    expect.set_options(timeout=PATIENCE_MS)
    # The end of a match with real dice asks whether it has a rematch.
    browser_errors.expect(r"status of 404.*/rematch\?")

    def pick_up(name=None, client=None, **options):
        usual = {"viewport": {"width": 390, "height": 780}, "reduced_motion": "reduce"}
        phone = Phone(new_page(**usual | options), site)
        phone.page.set_default_timeout(PATIENCE_MS)
        if name:
            phone.client = client or sign_up(name, site)
            phone.remember(phone.client, name)
        return phone

    yield pick_up
    expect.set_options(timeout=None)


@pytest.fixture
def ada(new_phone):
    return new_phone("Ada")
