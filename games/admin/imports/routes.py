"""The pages that hang from a league, by the rest of their address."""

from games.admin.imports import results, roster, voiding

PAGES = {
    "roster": roster.roster_page,
    "import-results": results.results_page,
    "void-import": voiding.void_page,
}
