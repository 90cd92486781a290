"""The headings of a file of results, which also tell its shape."""

# ruff: noqa: RUF001
from dataclasses import dataclass

from games.imports.sheets.cells import keyword
from games.imports.sheets.header import meanings_in, no_header, vocabulary
from games.imports.sheets.name_columns import NAME_HEADINGS, chosen_columns, name_columns
from games.imports.sheets.sheet import BadSheet, Row, Sheet, quoted

HEADINGS = vocabulary(
    date="date,played at,played on,played,date played,match date,game date,date and time,date time,"
    "datum,fecha,data,dato,päivämäärä,tarih,дата,日付,日期,날짜",
    day="day,night,when,timestamp",
    time="time,start,start time,uhrzeit,zeit,heure,hora",
    table="table,table no,table number,tbl,board,tisch,mesa,tavolo,tafel,bord,stół,stůl,стол,卓",
    match="match,match no,match number,game,game no,game number,game id,spiel,partie,partida",
    round="round,round no,round number,rd,session,runde,ronde,ronda,runda,kolo,тур",
    place="place,placing,position,pos,rank,finish,finished,finishing position,platz,rang,puesto,"
    "posición,posto,plaats,plass,plats,miejsce,pořadí,místo,sıra,место,順位",
    result="result",
    score="score,total,final score,total score,sum,счёт",
    points="points,pts,punkte,puntos,punti,punten,poäng,punkty,body,puan,очки,得点",
    turns="turns",
    mean_total="mean total",
    reference="reference",
    variant="variant",
    ranked="ranked",
    voided="voided,void",
    match_id="match id",
    player_id="player id",
    league_name="league name",
)
ORDINALS = [
    "first,1st,winner,won,erster,sieger,gagnant,ganador",
    "second,2nd,runner up,loser,lost,zweiter,verlierer,perdant,perdedor",
    "third,3rd,dritter",
    "fourth,4th,vierter",
    *("fifth,5th", "sixth,6th", "seventh,7th", "eighth,8th", "ninth,9th", "tenth,10th"),
]
#: The headings of a file with a row for each match, and the place that each stands for.
PLACES = {
    keyword(form): place
    for place, words in enumerate(ORDINALS, 1)
    for word in [*words.split(","), str(place)]
    for form in (word, f"{word} place", f"place {word}", f"platz {word}", f"{word} platz")
}
SHAPES = (
    "Head the columns “date”, “table”, “name” and “place” or “score”, with a row for each player; "
    "or “date”, “first”, “second” and so on, with a row for each match."
)


@dataclass(frozen=True)
class Columns:
    header: Row
    #: Actor what their headings mean.
    at: dict[str, int]
    #: With a row for each seat, those that hold the name.
    names: tuple[int, ...] = ()
    #: With a row for each match, the winner's column first.
    places: tuple[int, ...] = ()

    def cell(self, row: Row, meaning: str) -> str:
        return row.at(self.at.get(meaning))


def merit(row: Row) -> tuple[int, int] | None:
    found = set(meanings_in(row, HEADINGS)) - {""}
    found |= {"name"} if any(meanings_in(row, NAME_HEADINGS)) else set()
    places = {PLACES.get(keyword(cell)) for cell in row.cells if cell}
    found |= {"name", "place"} if {1, 2} <= places and found & {"date", "day"} else set()
    if len(found) < 2:
        return None
    return 1 + bool("name" in found and found & {"date", "day"}), len(found)


def columns_of(sheet: Sheet, wanted_names: str) -> Columns:
    if not (header := sheet.header):
        raise no_header(sheet, "No row says what the columns are.", SHAPES)
    at = _by_meaning(header)
    if "date" not in at:
        raise BadSheet(f"Line {header.line}: no column is headed “date”. {SHAPES}")
    has_outcome = at.keys() & {"place", "score", "points"}
    names = name_columns(header, sheet.rows)
    if wanted_names:
        names = chosen_columns(wanted_names, header, sheet.rows)
    places = _place_columns(header)
    if places and not (has_outcome and set(names) - set(places)):
        kept = {"date", "time", "variant", "ranked", "voided"}
        return Columns(header, {key: at[key] for key in at.keys() & kept}, places=places)
    if not has_outcome:
        raise BadSheet(f"Line {header.line}: no column is headed “place” or “score”. {SHAPES}")
    if "place" in at or "score" in at:
        at.pop("points", None)
    return Columns(header, at, names)


def _by_meaning(header: Row) -> dict[str, int]:
    at: dict[str, int] = {}
    for column, meaning in enumerate(meanings_in(header, HEADINGS)):
        if meaning and (first := at.setdefault(meaning, column)) != column:
            raise BadSheet(
                f"Line {header.line}: both {quoted(header.at(first))} and "
                f"{quoted(header.at(column))} could be the {meaning}. Give one another heading."
            )
    # These stand in only where the plainer heading is missing.
    for vague, plain in (("day", "date"), ("result", "place")):
        if vague in at:
            at.setdefault(plain, at.pop(vague))
    return at


def _place_columns(header: Row) -> tuple[int, ...]:
    found = sorted(
        (PLACES[keyword(c)], at) for at, c in enumerate(header.cells) if keyword(c) in PLACES
    )
    if len(found) < 2:
        return ()
    if [place for place, _ in found] != list(range(1, len(found) + 1)):
        raise BadSheet(f"Line {header.line}: give one column for each place, from the first on.")
    return tuple(at for _, at in found)
