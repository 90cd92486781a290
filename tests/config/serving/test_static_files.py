import re

from django.contrib.auth.models import User

from games.templatetags.modules import IMPORT
from tests.support.browser import log_in


def test_the_admin_is_served_with_its_style_and_no_collecting_step(orm_server, page):
    User.objects.create_superuser("organiser", password="five sixes")
    log_in(page, orm_server, "organiser", "five sixes")
    assert page.evaluate("getComputedStyle(document.body).margin") == "0px"
    assert User.objects.get(username="organiser").last_login


def test_a_type_that_a_comment_names_is_no_import():
    script = """
        import { a } from "./a.js";
        /** @type {import("./b.js").Problem} */
        import("./c.js").then(show);
    """
    assert [found["url"] for found in re.finditer(IMPORT, script)] == ["./a.js", "./c.js"]
