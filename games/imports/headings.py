"""The headings that are known, and the row of a sheet that has them."""

# ruff: noqa: RUF001
import re

from games.imports.cells import keyword, tidied
from games.imports.sheets import Row

PLACES = ["1st", "2nd", "3rd", *(f"{place}th" for place in range(4, 11))]
#: These head a column of names, but also stand in a column of roles.
ROLE_WORDS = {"player", "scorekeeper", "member"}


def _vocabulary(**meanings: str) -> dict[str, str]:
    """From each of the headings, which are given with commas between, to what it means."""
    return {
        keyword(word): meaning for meaning, words in meanings.items() for word in words.split(",")
    }


#: `either` is a whole name, unless the other half stands beside it.
NAMES = _vocabulary(
    name="name",
    whole="full name,player name,player's name,member name,members name,your name,display name,"
    "name and surname,first and last name,participant name,student name,nom complet,nom et prénom,"
    "nom prénom,nombre completo,nombre y apellidos,nome completo,nome e cognome,cognome e nome,"
    "vollständiger name,vor- und nachname,imię i nazwisko,nazwisko i imię,jméno a příjmení,"
    "ad soyad,adı soyadı,vardas pavardė,фио,піб,ονοματεπώνυμο,氏名,お名前,選手名,姓名,성명",
    either="names,nome,nombre,nom,naam,navn,namn,nimi,nafn,név,nume,isim,nama,όνομα,名前,名字,이름,"
    "שם,الاسم",
    person="player,players,participant,participants,competitor,entrant,person,"
    "spieler,mitglied,teilnehmer,joueur,membre,jugador,jogador,giocatore,speler,spelare,spiller,"
    "pelaaja,gracz,zawodnik,hráč,oyuncu,игрок,участник,選手",
    vague="member,members,who,nickname,nick,username,alias",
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
ROSTER = NAMES | _vocabulary(role="role", reference="reference")
#: Most are roles. `day` and `result` get one only where no plainer heading has it.
RESULTS = NAMES | _vocabulary(
    date="date,played at,played on,played,date played,match date,game date,date and time,date time,"
    "datum,fecha,data,dato,päivämäärä,tarih,дата,日付,日期,날짜",
    day="day,night,when,timestamp",
    time="time,start,start time,uhrzeit,zeit,heure,hora",
    table="table,table no,table number,tbl,board,tisch,mesa,tavolo,tafel,bord,stół,stůl,стол,卓,"
    "match,match no,match number,game,game no,game number,game id,spiel,partie,partida,heat,leg",
    round="round,round no,round number,rd,session,runde,ronde,ronda,runda,kolo,тур",
    place="place,placing,position,pos,rank,finish,finished,finishing position,platz,rang,puesto,"
    "posición,posto,plaats,plass,plats,miejsce,pořadí,místo,sıra,место,順位",
    result="result",
    score="score,total,final score,total score,sum,счёт",
    points="points,pts,punkte,puntos,punti,punten,poäng,punkty,body,puan,очки,得点",
    winner="winner,winners,winner name,winner's name,winning player,is winner,won by,champion,"
    "victor,gewinner,sieger,gagnant,ganador,vincitore,winnaar",
    won="won,win,w/l,win/loss,won/lost",
    opponent="opponent,opponents,against,vs,versus,others",
    turns="turns",
    reference="reference",
    variant="variant",
    ranked="ranked",
    voided="voided,void",
    mean_total="mean total",
    match_id="match id",
    player_id="player id",
    played_at_utc="played at utc",
    league_name="league name",
)
_ORDINALS = [
    "first,winner,won,erster,sieger,gagnant,ganador",
    "second,runner up,loser,losers,lost,zweiter,verlierer,perdant,perdedor",
    *("third,dritter", "fourth,vierter", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"),
]
#: A place in words, as a heading or in a cell.
ORDINALS = {
    keyword(form): place
    for place, words in enumerate(_ORDINALS, 1)
    for word in [*words.split(","), PLACES[place - 1], str(place)]
    for form in (word, f"{word} place", f"place {word}", f"platz {word}", f"{word} platz")
}
#: Where each of a row's players has columns of their own: “Player 2”, “P2 name”, “Score B”.
NUMBERED = {
    "name": re.compile(r"(player|p|name|spieler|joueur|jugador)(\d\d?|[a-f]|one|two)(name)?"),
    "score": re.compile(r"(player|p)(\d\d?|[a-f])score|score(player|p)?(\d\d?|[a-f])"),
}
#: As in “Name (required)” and “Date [dd/mm]”.
ASIDE = re.compile(r"(?<=\S)\s*[(\[（][^()\[\]]*[)\]）]\s*$")


def meanings_in(row: Row, known: dict[str, str]) -> dict[int, str]:
    """By column, what each heading that is known means."""
    plain = {at: known.get(keyword(cell)) for at, cell in enumerate(row.cells) if cell}
    # “Name (parent)” is not the name where “Name” stands beside it.
    loose = {at: known.get(keyword(ASIDE.sub("", tidied(row.cells[at])))) for at in plain}
    found = {at: plain[at] or (None if loose[at] in plain.values() else loose[at]) for at in plain}
    return {at: meaning for at, meaning in found.items() if meaning}


def numbered(row: Row, role: str) -> list[int]:
    return [at for at, cell in enumerate(row.cells) if NUMBERED[role].fullmatch(keyword(cell))]


def name_roles(header: Row) -> dict[int, str]:
    """The column that the headings give for the names, or those for the parts of one."""
    meant = meanings_in(header, NAMES)
    first = {meaning: at for at, meaning in reversed(meant.items())}
    given, family = first.get("given"), first.get("family")
    if (given is None) != (family is None):
        other_half = first.get("name", first.get("either"))
        given, family = (other_half, family) if given is None else (given, other_half)
    elif first.keys() & {"name", "whole"}:
        given = family = None
    if given is not None and family is not None:
        if keyword(header.at(family)) in FAMILY_FIRST:
            given, family = family, given
        middle = {first["middle"]: "middle_name"} if "middle" in first else {}
        return {given: "first_name", family: "last_name"} | middle
    surest = ("name", "whole", "either", "person", "given", "family", "vague")
    best = next((keyword(header.at(first[each])) for each in surest if each in first), None)
    return {at: "name" for at in meant if keyword(header.at(at)) == best}


def header_rank(row: Row, known: dict[str, str]) -> tuple[int, ...]:
    """How surely it is the header, or nothing. The first number alone tells sheets apart."""
    found = set(meanings_in(row, known).values())
    has_people = bool(found & {*NAMES.values(), "winner"} or (found and numbered(row, "name")))
    essentials = has_people + bool(found & {"date", "day"})
    # A title such as “Members” stands alone in its row.
    return (essentials, len(found), "name" in found, len(row.filled) > 1) if essentials else ()
