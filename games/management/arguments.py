"""What several commands take."""

from django.core.management import CommandError

from games.models import League


def league_called(slug: str) -> League:
    if league := League.objects.filter(slug=slug).first():
        return league
    known = ", ".join(League.objects.values_list("slug", flat=True)[:20]) or "none yet"
    raise CommandError(f"No league is called {slug}. Leagues: {known}.")
