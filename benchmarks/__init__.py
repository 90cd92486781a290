"""The measurements behind docs/performance.md."""

import os

import django
from django.apps import apps

# The servers' helpers import Django's models, and several modules here can be run alone.
if not apps.ready:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
