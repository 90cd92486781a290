"""How the solver's figures are shown."""

DECIMALS = 9


def tidy(figure: float, decimals: int = DECIMALS) -> float:
    """Rounded, and never the -0.0 that JSON would show as it is."""
    return round(figure, decimals) + 0.0


def accuracy(choices: int, mistakes: int) -> float | None:
    return tidy(1 - mistakes / choices) if choices else None
