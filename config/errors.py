"""The failures that an operator can put right."""


class OperatorError(Exception):
    """Shown by the `trey` command as one line, with no traceback. Says what to do next."""


class BadValue(ValueError):
    """A setting's value cannot be used. Says which part is at fault, and repeats no secret."""


def first_line(problem: object) -> str:
    lines = str(problem).strip().splitlines()
    return " ".join(lines[0].split()) if lines else "no reason was given"
