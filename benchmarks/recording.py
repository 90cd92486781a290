"""Writing a figure over its row in docs/performance.md, so that none is copied by hand."""

from pathlib import Path

from benchmarks.figures import Figure

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
HEADING = "| Part | Measure | Result | Target | Met | From |\n|---|---|---|---|---|---|"


def record(part: str, figure: Figure, page: Path = PAGE) -> None:
    """A figure that has no row on the page is left out."""
    start = f"| `{part}` | {figure.measure} |"
    lines = page.read_text().splitlines()
    page.write_text("".join(f"{figure.row(part) if x.startswith(start) else x}\n" for x in lines))
