"""The pages that hang from a league, by the rest of their address."""

from games.admin.imports import pages

PAGES = {
    "roster": pages.roster_page,
    "import-results": pages.results_page,
    "void-import": pages.void_page,
}
