"""Which column holds people's names, or which two hold their halves."""

# ruff: noqa: RUF001
import re
from collections.abc import Sequence

from games.imports.sheets.cells import is_blank, keyword, tidied
from games.imports.sheets.header import letter_of, meanings_in, vocabulary
from games.imports.sheets.sheet import BadSheet, Question, Row, Unreadable, quoted

#: The surest first. `either` is a whole name, unless the other half stands beside it.
NAME_HEADINGS = vocabulary(
    name="name",
    whole="full name,player name,player's name,member name,members name,your name,display name,"
    "name and surname,first and last name,participant name,student name,nom complet,nom et prénom,"
    "nom prénom,nombre completo,nombre y apellidos,nome completo,nome e cognome,cognome e nome,"
    "vollständiger name,vor- und nachname,imię i nazwisko,nazwisko i imię,jméno a příjmení,"
    "ad soyad,adı soyadı,vardas pavardė,фио,піб,ονοματεπώνυμο,氏名,お名前,選手名,姓名,성명",
    either="names,nome,nombre,nom,naam,navn,namn,nimi,nafn,név,nume,isim,nama,όνομα,名前,名字,이름,"
    "שם,الاسم",
    person="player,players,member,members,participant,participants,competitor,entrant,person,who,"
    "spieler,mitglied,teilnehmer,joueur,membre,jugador,jogador,giocatore,speler,spelare,spiller,"
    "pelaaja,gracz,zawodnik,hráč,oyuncu,игрок,участник,選手",
    nickname="nickname,nick,username,alias",
    given="first name,first names,first,given name,given names,forename,forenames,fname,"
    "christian name,vorname,prénom,voornaam,fornavn,förnamn,etunimi,eesnimi,imię,jméno,meno,ime,"
    "keresztnév,prenume,ad,adı,vardas,vārds,имя,ім'я,名",
    family="last name,last,surname,family name,lname,nachname,familienname,nom de famille,"
    "achternaam,efternavn,etternavn,efternamn,sukunimi,perekonnanimi,apellido,apellidos,cognome,"
    "sobrenome,apelido,nazwisko,příjmení,priezvisko,prezime,priimek,vezetéknév,soyad,soyadı,"
    "soyisim,pavardė,uzvārds,фамилия,прізвище,επώνυμο,姓",
    middle="tussenvoegsel",
)
#: Languages that say the family's name first.
FAMILY_FIRST = {keyword(heading) for heading in ("姓", "vezetéknév")}
NOT_IN_A_NAME = re.compile(r"[@:/<>{}=_;|]|\d\d|^\W*\d")
SAMPLE = 200


def name_columns(header: Row, rows: Sequence[Row]) -> tuple[int, ...]:
    """In the order in which a name is said. It is empty if no heading tells."""
    meanings = meanings_in(header, NAME_HEADINGS)
    # “Member #” holds numbers, “First” may count wins, and “Last” be a date.
    headed = [(meaning, at) for at, meaning in enumerate(meanings) if meaning]
    fitting = [
        each for each in headed if each[0] in ("name", "middle") or holds_names(rows, each[1])
    ]
    first = dict(reversed(fitting or headed))
    if meanings.count("name") > 1:
        raise BadSheet(
            f"Line {header.line}: more than one column is headed “name”.",
            asks=names_question(header, rows),
        )
    given, family = first.get("given"), first.get("family")
    if given is not None and family is not None and not first.keys() & {"name", "whole"}:
        if keyword(header.at(family)) in FAMILY_FIRST:
            return family, given
        return (given, first["middle"], family) if "middle" in first else (given, family)
    main = first.get("name", first.get("either"))
    if main is not None and (given is None) != (family is None):
        half = given if given is not None else family
        if half is not None and not _repeats(rows, half, main):
            return (half, main) if half == given else (main, half)
    surest = ("name", "whole", "either", "person", "given", "family", "nickname")
    return next(((first[meaning],) for meaning in surest if meaning in first), ())


def chosen_columns(wanted: str, header: Row | None, rows: Sequence[Row]) -> tuple[int, ...]:
    """Each is named by its letter, or else by its heading."""
    known = {keyword(cell): at for at, cell in enumerate(header.cells if header else []) if cell}
    known |= {letter_of(at).lower(): at for at in range(_width(header, rows))}
    parts = [keyword(part) for part in wanted.split("+") if part.strip()]
    if not parts or not all(part in known for part in parts):
        raise BadSheet(f"There is no column {quoted(wanted)}.", asks=names_question(header, rows))
    return tuple(dict.fromkeys(known[part] for part in parts))


def names_question(header: Row | None, rows: Sequence[Row], taken: Sequence[int] = ()) -> Question:
    answers = {}
    for at in range(_width(header, rows)):
        cells = (row.at(at) for row in [*filter(None, [header]), *rows[:SAMPLE]])
        if shown := next((c for c in cells if c.strip() and not isinstance(c, Unreadable)), ""):
            answers[letter_of(at)] = f"{letter_of(at)}: {quoted(tidied(shown))}"
    return Question("names", answers, "+".join(map(letter_of, taken)))


def holds_names(rows: Sequence[Row], column: int) -> bool:
    cells = [cell for row in rows[:SAMPLE] if not is_blank(cell := row.at(column))]
    return sum(map(is_like_a_name, cells)) * 2 > len(cells)


def is_like_a_name(cell: str) -> bool:
    text = tidied(cell)
    is_plain = not isinstance(cell, Unreadable) and not NOT_IN_A_NAME.search(text)
    return is_plain and any(map(str.isalpha, text)) and len(text.split()) <= 6


def _repeats(rows: Sequence[Row], half: int, whole: int) -> bool:
    """Whether the one column only says again a part of what is in the other."""
    pairs = [(keyword(r.at(half)), keyword(r.at(whole))) for r in rows[:SAMPLE] if r.at(half)]
    return sum(part in name for part, name in pairs) * 2 > len(pairs)


def _width(header: Row | None, rows: Sequence[Row]) -> int:
    return max((len(row.cells) for row in [*filter(None, [header]), *rows[:SAMPLE]]), default=0)
