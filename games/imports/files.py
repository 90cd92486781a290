"""From a file's bytes to its rows, and its header among them."""

import codecs
import csv
import io
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import msgspec
import webencodings

from games.imports import cells
from games.imports.cells import MOST_COLUMNS, Unreadable, quoted, shown
from games.imports.headings import header_rank
from games.imports.sheets import BadSheet, Question, Row, Sheet, TooLarge, on_lines, some_of
from players.core.pauses import with_pauses

#: How many rows that hold something are searched for the header.
DEEPEST_HEADER = 50
SAVE_AGAIN = "Save it as an Excel workbook (.xlsx) or as “CSV UTF-8”."

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
READER = Path(__file__).with_name("workbook_reader.py")
#: By the clock, as a multiple of the processor time: the server may be busy.
PATIENCE = 4
#: The reader's kinds of cell.
CELLS: dict[str, Callable[[str], str]] = {
    "date": cells.DateCell,
    "error": lambda _: Unreadable("is the spreadsheet's error. Type it in."),
    "formula": lambda _: Unreadable("is a formula with no saved result. Type it in."),
    "long": lambda _: Unreadable(
        f"is a number too long for the spreadsheet to keep. {cells.AS_TEXT}"
    ),
}

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gbk": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "utf-16-le": "Unicode (UTF-16)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
}
#: Python has other codecs, such as punycode, in which nobody saves a file.
CHARACTER_SETS = re.compile(
    r"utf-(8|16|32).*|(cp\d|iso8859|iso2022|mac-|koi8|shift_jis|euc_|gb|big5|tis-).*|ascii"
)
NOT_A_TABLE = re.compile(
    rb'(\xef\xbb\xbf)?(%PDF|\x89PNG|\xff\xd8\xff|\{\\rtf|\s*(<[a-z!?][^\n]*>|\{\s*"|\[\s*[{\["]))',
    re.IGNORECASE,
)
#: A comma is the likeliest to be part of a cell, so it loses a tie.
SEPARATORS = ";\t|,"
TWO_CELLS = re.compile(r'[;|\t] *\w|,[^\s,]|", |,[^,]*[\d@]|, *(player|scorekeeper)', re.IGNORECASE)
SEP_LINE = re.compile(r'"?sep=([^\w\s"]|\t)', re.IGNORECASE)


class Worksheet(msgspec.Struct):
    """A line of the workbook reader's output."""

    title: str
    rows: dict[int, list[str | tuple[str, str]]]
    hidden: list[int]


def open_file(sheet: Sheet, known: dict[str, str]) -> None:
    """The file's kind is told from its content, since a name misleads. `known` has the headings."""
    if len(sheet.data) > sheet.limits.file_bytes:
        raise TooLarge(
            f"The file may be up to {sheet.limits.file_bytes >> 20} MB. "
            "Copy the columns that are needed into a new file."
        )
    if sheet.data.startswith((ZIP, OLD_EXCEL)):
        sheet.rows, separator = _workbook_rows(sheet, known), ""
    else:
        sheet.rows, separator = _text_rows(sheet, known)
    if not (top := _top(sheet.rows)):
        raise BadSheet("The file is empty.")
    line = header_line(sheet, "No heading is known.", _best_header(top, known)[1].line)
    sheet.titles = [row for row in top if row.line < line]
    sheet.header = next((row for row in top if row.line == line), sheet.header)
    sheet.rows = [row for row in sheet.rows if row.line > line]
    if separator == "," and line:
        sheet.overfull = _overfull_lines(sheet.header, sheet.rows)
    if earlier := sheet.remembered.get(sheet.digest):
        given = {name: each for name, each in msgspec.structs.asdict(sheet.choices).items() if each}
        sheet.choices = msgspec.structs.replace(earlier, **given)
        sheet.notes.append("The choices start from your last import with these headings.")


def header_line(sheet: Sheet, why: str, known_line: int = 0) -> int:
    only = str(known_line or "")
    top = _top([*sheet.titles, sheet.header, *sheet.rows])
    offered = top[:3] + [row for row in top if str(row.line) in (only, sheet.choices.header)]
    answers = {
        str(row.line): f"Line {row.line}: {quoted(', '.join(row.filled))}" for row in offered
    }
    answers["0"] = "No line has headings"
    why += " Which line has the headings?"
    return int(sheet.answer("header", answers, why, [row.line for row in top[:5]], only))


def _top(rows: Iterable[Row]) -> list[Row]:
    return list(islice((row for row in rows if row.filled), DEEPEST_HEADER))


def _best_header(rows: Iterable[Row], known: dict[str, str]) -> tuple[tuple[int, ...], Row]:
    """With its rank. Of two that are as good, the first wins, and then the wider."""
    scored = ((header_rank(row, known), row) for row in with_pauses(_top(rows)))
    ranked = (((*rank, -row.line, len(row.cells)), row) for rank, row in scored if rank)
    return max(ranked, key=lambda each: each[0], default=((), Row(0, [])))


def _workbook_rows(sheet: Sheet, known: dict[str, str]) -> list[Row]:
    sheets = {each.title: each for each in _worksheets(sheet) if each.rows}
    if not sheets:
        return []
    ranks = {title: _best_header(_rows_in(each), known)[0][:1] for title, each in sheets.items()}
    likely = [title for title in sheets if ranks[title] == max(ranks.values())]
    why = f"More than one sheet could be the one to import: {some_of(map(quoted, likely))}."
    answers = {title: shown(title) for title in sheets}
    taken = sheets.pop(sheet.answer("sheet", answers, why, only="" if likely[1:] else likely[0]))
    if len(taken.rows) > sheet.limits.lines:
        raise TooLarge(sheet.limits.too_long)
    if sheets:
        sheet.notes.append(f"Sheets that are not imported: {some_of(map(quoted, sheets))}.")
    if hidden := taken.hidden:
        sheet.notes.append(
            f"Hidden rows, which are read too: {len(hidden):,} ({on_lines(hidden)})."
        )
    return list(_rows_in(taken))


def _worksheets(sheet: Sheet) -> list[Worksheet]:
    limits = sheet.limits
    caps = [limits.seconds, limits.unpacked_bytes, limits.xml_elements, MOST_COLUMNS]
    command = [sys.executable, "-P", str(READER), *map(str, [*caps, cells.LONGEST_CELL])]
    with suppress(subprocess.TimeoutExpired):
        timeout = PATIENCE * limits.seconds
        done = subprocess.run(command, input=sheet.data, capture_output=True, timeout=timeout)
        if done.returncode > 0:
            raise BadSheet(f"This file is damaged, has a password, or is no workbook. {SAVE_AGAIN}")
        if done.returncode == 0:
            return [msgspec.json.decode(line, type=Worksheet) for line in done.stdout.splitlines()]
    raise TooLarge(
        "This workbook unpacks to far more than an import needs. "
        "Copy the columns that are needed into a new workbook, or save the sheet as CSV."
    )


def _rows_in(sheet: Worksheet) -> Iterator[Row]:
    """With one empty row for each run of them."""
    for line, values in with_pauses(sorted(sheet.rows.items())):
        if line - 1 not in sheet.rows:
            yield Row(line - 1, [])
        yield Row(
            line, [each if isinstance(each, str) else CELLS[each[0]](each[1]) for each in values]
        )


def _text(sheet: Sheet) -> str:
    chosen, data = sheet.choices.encoding, sheet.data
    if NOT_A_TABLE.match(data, 0, 4096):
        raise BadSheet(f"This is neither a CSV file nor a workbook. {SAVE_AGAIN}")
    if chosen:
        sheet.answer("encoding", {chosen: chosen} | ENCODINGS)
    try:
        return _decoded(data, chosen or "utf-8")
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start] + b".").splitlines())
    except (LookupError, ValueError):
        raise BadSheet(f"No encoding is called {quoted(chosen)}.") from None
    if not (readings := dict(_readings(data, line))):
        raise BadSheet(f"Line {line} is not text, or is damaged. {SAVE_AGAIN}")
    sheet.questions["encoding"] = Question("encoding", readings)
    raise BadSheet(
        f"Line {line} cannot be read as {chosen or 'UTF-8'}, and the file does not say what its "
        "encoding is. Which of these is spelled right?",
        asks="encoding",
    )


def _decoded(data: bytes, name: str) -> str:
    encoding = webencodings.lookup(name) or webencodings.Encoding(name, codecs.lookup(name))
    if not CHARACTER_SETS.fullmatch(encoding.codec_info.name):
        raise LookupError
    text: str = webencodings.decode(data, encoding, errors="strict")[0]
    # Old programs pad a file's end, and files that were joined keep their byte-order marks.
    text = text.rstrip("\0\x1a").replace("\ufeff", "")
    if "\0" in text:
        raise UnicodeDecodeError(name, data, data.find(0), len(data), "not text")
    return text


def _readings(data: bytes, line: int) -> Iterator[tuple[str, str]]:
    """The line in each encoding that can read the whole file."""
    for name, label in with_pauses(ENCODINGS.items()):
        # Any even number of bytes can be read as UTF-16, but a table's commas would show as zeros.
        with suppress(UnicodeDecodeError):
            if b"\0" in data or not name.startswith("utf-16"):
                lines = re.split(r"\r\n?|\n", _decoded(data, name), maxsplit=line)
                reading = shown("".join(lines[line - 1 : line]))
                # José reads the same in many encodings, so words with other accents follow.
                for word in re.findall(r"[^\s,;|\"]+", "\n".join(lines[line - 1 :])[:50_000]):
                    if len(reading) < 80 and any(c > "~" and c not in reading for c in shown(word)):
                        reading += f" … {shown(word)}"
                yield name, f"{label}: {reading}"


def _text_rows(sheet: Sheet, known: dict[str, str]) -> tuple[list[Row], str]:
    """With their separator, which is the one that gives the best header."""
    text, most = io.StringIO(_text(sheet), newline=None).read() + "\n", sheet.limits.lines
    # A spreadsheet may save a great many empty rows at the end.
    lines = text[: text.index("\n", len(text.rstrip("\n ,;\t")))].split("\n", most)
    if len(lines) > most:
        raise TooLarge(sheet.limits.too_long)
    separators = SEPARATORS
    if stated := SEP_LINE.match(lines[0]):
        separators, lines[0] = stated[1] + separators, ""
    top = list(islice(filter(str.strip, lines), DEEPEST_HEADER))
    used = sorted(separators, key=lambda each: -sum(each in line for line in top))
    headers = {each: _best_header(_leniently(lines, each), known) for each in used}
    separator = max(headers, key=lambda each: headers[each][0])
    header = headers[separator][1]
    # In a lone column, a comma with a space after it is part of a name, as in “Lee, Sam”.
    if not (header.filled[1:] or any(map(TWO_CELLS.search, lines[header.line :]))):
        lines, separator = [line.rstrip(",; ") for line in lines], "\t"
    # A title may have a stray quote in it.
    first = header.line or 1
    titles = _leniently(lines[: first - 1], separator)
    return [*titles, *_split(lines, separator, first, strict=True)], separator


def _overfull_lines(header: Row, rows: list[Row]) -> set[int]:
    width = len(header.cells)
    # Some programs end every row but the header with a comma.
    usual = max(width, min((len(row.cells) for row in rows if any(row.cells)), default=0))
    return {
        line for line, cells in rows if any(cells[width:]) or (cells[usual:] and cells[width - 1])
    }


def _leniently(lines: list[str], separator: str) -> Iterator[Row]:
    with suppress(BadSheet):
        yield from _split(lines, separator, 1, strict=False)


def _split(lines: list[str], separator: str, first: int, strict: bool) -> Iterator[Row]:
    """Strictly, a quote that is never closed is a fault, and does not swallow the rows below."""
    padding = re.compile(f'" +(?={re.escape(separator)}|$)')
    unpadded = (padding.sub('"', line) + "\n" for line in islice(lines, first - 1, None))
    reader = csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=strict)
    line = first
    try:
        for values in with_pauses(reader):
            yield Row(line, values[:MOST_COLUMNS])
            line = first + reader.line_num
    except csv.Error as error:
        cause = (
            "a cell runs on for too long. Look for a double quote that is never closed."
            if "limit" in str(error)
            else 'a double quote (") opens a cell, but none ends it. Remove it, or close it.'
        )
        raise BadSheet(f"Line {line}: {cause}") from None
