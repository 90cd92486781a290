"""A first visit to /play/ and a second, in Chromium on a slow line, against release 1.1."""

import shutil
from collections.abc import Iterator
from typing import Any, NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.figures import Figure, ms
from benchmarks.former_release import former_trey, scratch_server
from benchmarks.size import sized
from tests.support.browser import FLAGS
from tests.support.server import TREY, Server

TURNS = sized(3, 1)
LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
WHEN_A_BUTTON_APPEARS = """
    performance.setResourceTimingBufferSize(1000);
    new MutationObserver(() => {
      if (document.querySelector("main button")) window.buttonAt ??= performance.now();
    }).observe(document, { childList: true, subtree: true });
"""
FETCHED = "performance.getEntries().filter((each) => 'transferSize' in each).map((e) => e.toJSON())"


class Visit(NamedTuple):
    """Up to the first button, but for `scripts`, which are all that the visit fetched."""

    seconds: float
    requests: int
    size: int
    waves: int
    scripts: int


def measure() -> Iterator[Figure]:
    with scratch_server(former_trey()) as former, scratch_server(TREY) as present:
        servers = former.start(), present.start()
        with sync_playwright() as playwright:
            chromium = shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
            turns = [[_two_visits(browser, server) for server in servers] for _ in range(TURNS)]
    was, now = (sorted(turn[side][0] for turn in turns)[TURNS // 2] for side in (0, 1))
    source = f"{ms(now.seconds)} against {ms(was.seconds)}"
    yield Figure("The first button, times as soon", was.seconds / now.seconds, source, at_least=2)
    source = f"{now.size / 1000:.0f} KB against {was.size / 1000:.0f} KB"
    source += f", in {now.requests} requests against {was.requests}"
    yield Figure("Bytes until then, as a share", now.size / was.size, source, at_most=0.333)
    yield Figure(
        "Waves of files after the page, until then", now.waves, f"against {was.waves}", at_most=2
    )
    again = max(turn[1][1].scripts for turn in turns)
    yield Figure("Scripts fetched on a second visit", again, f"of {now.scripts}", at_most=0)


def _two_visits(browser: Browser, server: Server) -> list[Visit]:
    visits = []
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        context.add_init_script(WHEN_A_BUTTON_APPEARS)
        for _ in range(2):
            page = context.new_page()
            devtools = context.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", LINE)
            page.goto(f"{server.url}/play/")
            page.wait_for_selector("main button")
            page.wait_for_load_state("networkidle")
            visits.append(_visit(page.evaluate("buttonAt"), page.evaluate(FETCHED)))
    return visits


def _visit(button_at: float, entries: list[dict[str, Any]]) -> Visit:
    fetched = [each for each in entries if each["transferSize"]]
    needed = [each for each in fetched if each["responseEnd"] <= button_at]
    # The page is wave 0. A file that was asked for once another had come is in a later wave.
    waves: list[tuple[float, int]] = []
    for each in sorted(needed, key=lambda each: each["startTime"]):
        if each["initiatorType"] != "fetch":
            earlier = [wave for ended, wave in waves if ended <= each["startTime"]]
            waves.append((each["responseEnd"], 1 + max(earlier, default=-1)))
    size = sum(each["transferSize"] for each in needed)
    scripts = sum(each["name"].endswith(".js") for each in fetched)
    return Visit(button_at / 1000, len(needed), size, max(n for _, n in waves), scripts)
