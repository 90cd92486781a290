"""Several phones' screens in one picture."""

from base64 import b64encode

from tests.support.server import ROOT

IMAGES = ROOT / "docs/images"
STYLE = "margin: 9px; border: 1px solid #999; border-radius: 12px; float: left"


def save_strip(new_page, name, screens):
    strip = new_page(viewport={"width": len(screens) * 410, "height": 800})
    sources = (f"data:image/png;base64,{b64encode(each).decode()}" for each in screens)
    shown = "".join(f'<img style="{STYLE}" src="{source}">' for source in sources)
    strip.set_content(f'<body style="margin: 0">{shown}')
    strip.screenshot(path=IMAGES / f"{name}.png")


def screen_from(part):
    """The screen, with this part of the page at its top."""
    part.evaluate("(part) => scrollBy(0, part.getBoundingClientRect().top - 24)")
    return part.page.screenshot()
