"""From a file's bytes to a sheet. Its kind is told from its content, since a name misleads."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from games.imports.sheets.delimited import sheet_in_text
from games.imports.sheets.encoding import decoded, encoding_question
from games.imports.sheets.header import find_header
from games.imports.sheets.sheet import (
    BadSheet,
    Choices,
    Limits,
    Merit,
    Question,
    Row,
    Sheet,
    TooLarge,
    quoted,
    some_of,
)
from games.imports.sheets.workbook import is_workbook, sheets_in_workbook


@contextmanager
def open_sheet(data: bytes, merit: Merit, limits: Limits, choices: Choices) -> Iterator[Sheet]:
    """A refusal of what is in the sheet carries its questions, so that they can be put again."""
    if len(data) > limits.file_bytes:
        raise TooLarge(
            f"The file may be up to {limits.file_bytes >> 20} MB. "
            "Copy the columns that are needed into a new file."
        )
    questions = []
    try:
        if is_workbook(data):
            sheet = _chosen(sheets_in_workbook(data, limits), merit, choices.sheet)
            questions = sheet.questions
        else:
            text = decoded(data, choices.encoding, merit)
            questions = [encoding_question(text.encoding)]
            sheet = replace(
                sheet_in_text(text.text, merit, limits),
                questions=questions,
                guessed_encoding=text.encoding if text.guessed else "",
                rival_encodings=text.rivals,
            )
        yield sheet
    except BadSheet as bad:
        bad.questions = questions
        raise


def _chosen(sheets: dict[str, list[Row]], merit: Merit, wanted: str) -> Sheet:
    headers = {title: find_header(rows, merit) for title, rows in sheets.items() if rows}
    if not headers:
        raise BadSheet("The file is empty.")
    question = Question("sheet", {title: title for title in headers})
    if wanted and wanted not in headers:
        known = some_of(map(quoted, headers))
        raise BadSheet(f"No sheet is called {quoted(wanted)}. There is {known}.", asks=question)
    sureness = {title: ((row and merit(row)) or (0,))[0] for title, row in headers.items()}
    likeliest = [title for title in headers if sureness[title] == max(sureness.values())]
    title, *others = [wanted] if wanted else likeliest
    if others:
        raise BadSheet(
            f"More than one sheet could be the one to import: {some_of(map(quoted, likeliest))}.",
            asks=question,
        )
    header = headers[title]
    rows = [row for row in sheets[title] if not header or row.line > header.line]
    return Sheet(header, rows, questions=[question._replace(taken=title)])
