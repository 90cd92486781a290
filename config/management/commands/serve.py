import secrets
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand

from config.database import access
from config.datafolder import write_private_file
from config.observing.views import folder_for_workers
from config.serving import static_files
from config.serving.server import Server, listen


class Command(BaseCommand):
    help = "Migrate the database, then serve the API and the admin until stopped."
    # It starts the database itself, once it knows that the port is free.
    needs_database = False
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        listener = listen(settings.HOST, settings.PORT)
        host, port = listener.getsockname()[:2]
        url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        settings.SECRET_KEY = str(settings.SECRET_KEY)
        with access.database(), folder_for_workers():
            access.migrate()
            with access.set_up_lock():
                self.create_admin()
                static_files.collect()
            server = Server(listener, when_ready=lambda: self.announce(url))
            server.run()

    def create_admin(self) -> None:
        """Make the first account. One that was renamed or replaced later is not made again."""
        if User.objects.filter(is_superuser=True) or User.objects.filter(username="admin"):
            return
        password = settings.ADMIN_PASSWORD or secrets.token_urlsafe(15)
        if settings.ADMIN_PASSWORD:
            where = "Its password is in TREY_ADMIN_PASSWORD."
        elif self.stdout.isatty():
            where = f"Its password, shown only now: {password}"
        else:
            # Output that nobody is watching goes to a journal, which others can read.
            file = write_private_file(settings.DATA_DIR / "admin_password", f"{password}\n")
            where = f"Its password is in {file}. Delete that file once you have read it."
        User.objects.create_superuser("admin", password=password)
        self.say(f"Created the account admin. {where}")

    def announce(self, url: str) -> None:
        local = url.replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:")
        public = settings.PUBLIC_URL or local
        self.say(
            f"Trey is serving on {url}\n"
            f"  Play   {public}/play/\n"
            f"  API    {public}/api/v1/docs\n"
            f"  Admin  {public}/admin/\n"
            f"  Data   {settings.DATA_DIR}\n"
            "Press Ctrl-C to stop."
        )

    def say(self, lines: str) -> None:
        self.stdout.write(lines)
        self.stdout.flush()
