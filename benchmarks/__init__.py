"""The measurements behind docs/performance.md."""

import os

import django

# The servers' helpers import Django's models, and several modules here can be run alone.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()
