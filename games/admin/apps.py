from django.apps import apps
from django.contrib import admin
from django.contrib.admin.apps import AdminConfig


class TreyAdminConfig(AdminConfig):
    default_site = "games.admin.site.Site"

    def ready(self) -> None:
        super().ready()
        # Screens that libraries register, such as the job queue's, know nothing of leagues.
        admin.site.unregister(
            [model for model in apps.get_models() if admin.site.is_registered(model)]
        )
