"""What importing a file of results would do to a league, or what keeps it out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from django.db.models import Q
from django.utils import timezone

from games.imports import existing_results
from games.imports.cells import BadCell, quoted
from games.imports.dates import When, spelled
from games.imports.existing_results import Existing
from games.imports.people import People, Person, near_misses
from games.imports.rosters import MOST_MEMBERS
from games.imports.sheets import (
    BadSheet,
    Fault,
    Report,
    Sheet,
    counted,
    on_lines,
    refuse_any,
    some_of,
)
from games.imports.tables import Table
from games.matches.league_terms import variants_of
from games.matches.paper_results import CLOCK_SLACK, EARLIEST
from games.models import League, Membership, Variant
from games.rules.registry import RANKED_GAMES
from players.core.pauses import with_pauses
from players.names import isolated, name_key, sort_key

MOST_SHOWN = 20
NOON = time(12)
#: An export of release 1.1 is by its own league's clock, which may be this far ahead of another's.
FURTHEST_AHEAD = timedelta(hours=26)
AGAIN = {"no": "Leave them voided", "yes": "Import them again"}
EARLIER = {"replace": "Replace: void them", "add": "Add: keep them as well"}


class Plan:
    def __init__(self, league: League, sheet: Sheet, tables: list[Table]) -> None:
        self.league, self.sheet, self.people = league, sheet, People(league)
        usable = list(Variant.objects.filter(Q(league=None) | Q(league=league)))
        self._variants = {name_key(each.name): each for each in usable}
        self._variants |= {name_key(each.slug): each for each in usable}
        offered = set(variants_of(league).values_list("id", flat=True))
        self._ranked = [each for each in usable if each.game in RANKED_GAMES]
        #: For a table that names no variant: the game's own, if the league plays it.
        self._usual = min(self._ranked, key=lambda v: (v.id not in offered, v.slug != v.game))
        #: An export's own house variants, which are taken as the usual one.
        self._foreign: set[str] = set()

        refuse_any(self._faults_alone(tables))
        tables, self._left_out = self._without_visitors(tables)
        self.tables = [self._by_the_leagues_clock(table) for table in with_pauses(tables)]
        self._find_people()
        existing = existing_results.results_around(league, self.tables)
        existing_results.recognise_erased(self.tables, existing, self.people)
        found = existing_results.paired(self.tables, existing, self.people)
        again = any(each.withdrawn and not each.dropped for each in found.values()) and (
            sheet.answer("again", AGAIN, only="no") == "yes"
        )
        #: By line, the voided copies that new matches take over from.
        self.superseded = {n: e for n, e in found.items() if e.dropped or (again and e.withdrawn)}
        self.new = [t for t in self.tables if t.line not in found or t.line in self.superseded]
        #: The tables that the league has already, and as what.
        self.known = [
            (table, found[table.line])
            for table in self.tables
            if table.line in found and table.line not in self.superseded
        ]
        refuse_any(fault for table in with_pauses(self.new) for fault in self._seat_faults(table))
        seated = (self.people.members[each.person] for t in self.new for each in t.placings)
        #: The members to be made, which are not saved yet.
        self.newcomers = [*{each.player_id: each for each in seated if not each.id}.values()]
        used = {each.original for each in found.values()}
        self._typed_in = [
            e for e in existing if not (e.import_id or e.voided or e.original in used)
        ]
        missing = existing_results.no_longer_in(league, self.tables, existing, found, self.people)
        #: The matches of earlier imports that are to be voided.
        self.replaced = missing if missing and self._replaces(missing) else []

    def variant_of(self, table: Table) -> Variant:
        """It may be one that is retired, or not on offer."""
        if not table.variant:
            return self._usual
        variant = self._variants.get(table.variant) or self._variants.get(name_key(table.variant))
        if variant and variant.game in RANKED_GAMES:
            return variant
        if table.source_id:
            self._foreign.add(table.variant)
            return self._usual
        fault = "has no winner, so it has no results" if variant else "is not a variant"
        known = some_of(each.slug for each in self._ranked)
        raise BadCell(f"{quoted(table.variant)} {fault}. Leave it empty, or give one of {known}.")

    def times_of_play(self) -> dict[int, datetime]:
        """By line. With no time given, a day's tables follow one another from noon."""
        now, zone, tables_on, times = timezone.now(), self.league.zone, Counter[date](), {}
        for table in self.tables:
            day, at = table.when
            usual = datetime.combine(day, NOON, zone) + timedelta(seconds=tables_on[day])
            times[table.line] = min(datetime.combine(day, at, zone) if at else usual, now)
            tables_on[day] += 1
        return times

    def report(self) -> Report:
        members = self.people.by_id.values()
        present = (
            each.name for each in members if not (each.merged_into_id or each.player.erased_at)
        )
        like = near_misses([member.name for member in self.newcomers], present)
        new = sorted(self.newcomers, key=lambda each: (not like[each.name], sort_key(each.name)))
        summary = f"{counted(len(self.new))} added, {len(self.known):,} already there, "
        summary += f"{len(self.replaced):,} voided, " if self.replaced else ""
        return self.sheet.report(
            summary=summary + counted(len(new), "new member", "new members"),
            notes=[*self._notes()],
            added=len(self.new),
            members=[(str(each), " or ".join(map(quoted, like[each.name]))) for each in new],
            items=[_shown(table) for table in self.new[:MOST_SHOWN]],
            replaced=self._described(self.replaced),
        )

    def _faults_alone(self, tables: list[Table]) -> Iterator[Fault]:
        now, zone = timezone.now(), self.league.zone
        for table in with_pauses(tables):
            (day, at), size = table.when, len(table.placings)
            try:
                if size not in (game := self.variant_of(table).played_as).seats:
                    seats = f"{game.seats[0]} to {game.seats[-1]} players"
                    raise BadCell(f"{game.name} takes {seats}, and this table has {size}.")
                if day <= EARLIEST.date() + timedelta(days=1):
                    raise BadCell(f"{day} is too long ago. Give a date after {EARLIEST.year}.")
                moment = datetime.combine(day, at or time(), (at and at.tzinfo) or zone)
                if moment - now > (FURTHEST_AHEAD if table.source_id else CLOCK_SLACK):
                    shown = spelled(day) + (f" at {at:%H:%M}" if at else "")
                    raise BadCell(f"{shown} is in the future. Check the date.")
            except BadCell as bad:
                yield table.line, str(bad)

    def _without_visitors(self, tables: list[Table]) -> tuple[list[Table], list[Table]]:
        """An export does not say who was a member, but only members sit in a ranked match."""
        members = {each.person for table in tables if table.ranked for each in table.placings}
        kept: list[Table] = []
        left_out: list[Table] = []
        for table in tables:
            unknown = (each.person for each in table.placings if each.person not in members)
            has_visitor = any(each.source_id and not self.people.is_known(each) for each in unknown)
            (left_out if has_visitor else kept).append(table)
        return kept, left_out

    def _by_the_leagues_clock(self, table: Table) -> Table:
        day, at = table.when
        if at is None or at.tzinfo is None:
            return table
        moment = datetime.combine(day, at).astimezone(self.league.zone)
        return replace(table, when=When(moment.date(), moment.time()))

    def _find_people(self) -> None:
        lines: dict[Person, int] = {}
        for table in self.tables:
            for each in table.placings:
                lines.setdefault(each.person, each.line)
        if len(lines) > MOST_MEMBERS:
            raise BadSheet(f"A file may name up to {MOST_MEMBERS:,} people.")
        refuse_any(self.people.find(lines))

    def _seat_faults(self, table: Table) -> Iterator[Fault]:
        members = [self.people.standing_for(self.people.members[p.person]) for p in table.placings]
        players = [member.player_id for member in members]
        for each, member in zip(table.placings, members, strict=True):
            if players.count(member.player_id) > 1:
                yield table.line, f"the member {quoted(member.name)} sits twice at this table."
            elif member.status == Membership.Status.PENDING:
                yield each.line, f"{quoted(member.name)} is waiting for approval. Approve them."

    def _replaces(self, missing: list[Existing]) -> bool:
        why = (
            f"Earlier imports have {counted(len(missing))} that this file does not: "
            f"{'; '.join(self._described(missing))}. If the file corrects them, replace them."
        )
        days = {each.day for each in missing[:MOST_SHOWN]}
        at_issue = [table for table in self.new if table.when.day in days] or self.new
        return self.sheet.answer("earlier", EARLIER, why, (t.line for t in at_issue)) == "replace"

    def _described(self, results: list[Existing]) -> list[str]:
        names, shown = {m.player_id: isolated(m.name) for m in self.people.by_id.values()}, []
        for each in results[:MOST_SHOWN]:
            seats = (f"{place}. {names.get(id, '?')}" for place, id in each.seats)
            shown.append(", ".join([spelled(each.day), *seats]))
        return shown + ([f"and {len(results) - len(shown):,} more"] if results[MOST_SHOWN:] else [])

    def _notes(self) -> Iterator[str]:
        if days := [table.when.day for table in self.new]:
            first, last = spelled(min(days)), spelled(max(days))
            yield f"Played on {first}." if first == last else f"Played from {first} to {last}."
            seasons = list(self.league.seasons.values_list("starts_on", "ends_on"))
            in_none = {day for day in set(days) if not any(a <= day <= b for a, b in seasons)}
            if outside := sum(day in in_none for day in days):
                yield (
                    f"In no season: {counted(outside)}. "
                    "A season that is added later takes in the matches of its dates."
                )
        yield from self.sheet.notes
        renamed = [
            f"{quoted(person.name)} is {quoted(name)}"
            for person, member in with_pauses(self.people.members.items())
            if name_key(name := self.people.standing_for(member).name)
            not in (name_key(person.name or name), name_key(person.name.partition("(")[0]))
        ]
        if renamed:
            yield f"Members who have another name here: {some_of(renamed)}."
        if foreign := some_of(map(quoted, sorted(self._foreign))):
            yield (
                f"Variants that this league lacks are taken as {self._usual}: {foreign}. "
                "To keep one, first add a variant with that name."
            )
        for sentence, tables in self._tables_of_note().items():
            if tables:
                yield f"{sentence}: {on_lines([table.line for table in tables])}."

    def _tables_of_note(self) -> dict[str, list[Table]]:
        typed_in = {(each.day, frozenset(id for _, id in each.seats)) for each in self._typed_in}
        known = [(table, each) for table, each in self.known if not each.withdrawn]
        return {
            "Added, though another result of the same players on that day was entered by hand. "
            "If this corrects that one, void that one": [
                t
                for t in with_pauses(self.new if typed_in else [])
                if (t.when.day, frozenset(self.people.player_of(p.person) for p in t.placings))
                in typed_in
            ],
            "Voided with an earlier import, and left so unless you choose “Import them again” "
            "(--again)": [table for table, each in self.known if each.withdrawn],
            "Not added, as the same result was entered by hand": [
                table for table, each in known if not (each.import_id or table.source_id)
            ],
            "Not added, as they were imported before and then voided": [
                table for table, each in known if each.voided and not table.voided
            ],
            "Not changed, though the file has other totals or another variant than when they were "
            "imported. Amend them to change a total": [
                table for table, each in known if each.details not in ("", table.details)
            ],
            "Voided in the file, but standing here. Void them here if they should not count": [
                t for t, each in known if t.voided and not each.voided and each.id != t.source_id
            ],
            "Added as voided": [table for table in self.new if table.voided],
            "Added as friendlies, which do not count": [t for t in self.new if not t.ranked],
            "Left out, as they do not count and have a guest, a bot or someone else who is in no "
            "ranked match": self._left_out,
        }


def _shown(table: Table) -> tuple[int, str, str, str]:
    (day, at), placings = table.when, []
    for _, person, place, total, _ in table.placings:
        placings.append(
            f"{place}. {isolated(str(person))}" + ("" if total is None else f" ({total})")
        )
    return table.line, spelled(day) + (f", {at:%H:%M}" if at else ""), "", ", ".join(placings)
