"""The pages that hang from a league, by the rest of their address."""

from games.admin.leagues.screen import Page
from games.admin.webhooks import adding, pages

PAGES: dict[str, Page] = {
    "webhooks": pages.list_page,
    "add-webhook": adding.adding_page,
    "webhook/<uuid:webhook_id>": pages.webhook_page,
    "delete-webhook/<uuid:webhook_id>": pages.deletion_page,
}
