from typing import Any

from django.core.management import BaseCommand, CommandError

from games.matches.sealed_secrets import reseal


class Command(BaseCommand):
    help = "Seal running matches' secrets under the first dice key, or else the secret key."

    def handle(self, *args: Any, **options: Any) -> None:
        outcomes = reseal()
        self.stdout.write(
            f"Running matches sealed under the newest key: {outcomes['sealed']}. "
            f"Ended matches whose secret is now public: {outcomes['revealed']}."
        )
        if lacking := outcomes["lacks_key"]:
            raise CommandError(
                f"Matches whose key is not in TREY_DICE_KEY: {lacking}. If you still have that "
                "key, add it at the end and run this again."
            )
