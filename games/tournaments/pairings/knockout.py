"""A knockout's round: a usual bracket for tables of two, and otherwise seeds dealt out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from games.tournaments.pairings.brief import Brief, Draw, Seating
from games.tournaments.pairings.costs import cost_of_meeting
from games.tournaments.pairings.openers import with_openers
from games.tournaments.pairings.room import Room
from games.tournaments.pairings.tabu_search import improve_round

PATIENCE = 30


def draw_knockout(brief: Brief, rng: Generator) -> Draw:
    seating = (brief.table_size == 2 and _bracket(brief)) or _dealt(brief, rng)
    return Draw(with_openers([seating], brief.past, rng))


def bracket_order(slots: int) -> list[int]:
    """Seeds from 0, down a bracket in which the best two can meet only in the final."""
    if slots == 1:
        return [0]
    return [each for seed in bracket_order(slots // 2) for each in (seed, slots - 1 - seed)]


def bracket_line(seeding: Sequence[int]) -> list[int | None]:
    """Everyone from the top of the bracket to its foot. Whoever is paired with None has a bye."""
    slots = 1 << (len(seeding) - 1).bit_length()
    return [seeding[seed] if seed < len(seeding) else None for seed in bracket_order(slots)]


def _bracket(brief: Brief) -> Seating | None:
    """None once withdrawals or reseating have left it with a hole."""
    seeding = brief.seeding or brief.entrants
    line, left = bracket_line(seeding), set(brief.entrants)
    slots, places = len(line), 1 << (len(left) - 1).bit_length()
    span = 2 * slots // places
    groups = [[p for p in line[at : at + span] if p in left] for at in range(0, slots, span)]
    is_first_round = len(left) == len(seeding)
    if not is_first_round and any(len(group) != 2 for group in groups):
        return None
    byes = {group[0] for group in groups if len(group) == 1}
    tables = ([each for each in group if each is not None] for group in groups if len(group) == 2)
    return Seating.of(tables, (each for each in seeding if each in byes))


def _dealt(brief: Brief, rng: Generator) -> Seating:
    """To and fro, so that each table has one of each band of seeds, and the top seeds any short
    tables. Within a band, people change places to avoid a repeat."""
    room, byes = Room(brief), []
    if room.has_a_bye:
        byes = [brief.entrants[int(room.sat_short[: room.ghost].argmin())]]
        room = Room(replace(brief, entrants=tuple(e for e in brief.entrants if e not in byes)))
    tables, width = room.taken.shape
    bands = np.arange(tables * width).clip(max=room.ghost).reshape(width, tables)
    bands[1::2] = bands[1::2, ::-1].copy()
    if bands[-1, -1] == room.ghost:
        bands[-1] = bands[-1, ::-1].copy()
    band = np.arange(room.ghost) // tables
    movable = (band[:, None] == band) & (band > 0)
    pair = cost_of_meeting(room.met).astype(np.float64)
    seats = improve_round(bands.T.copy(), pair, np.zeros(room.ghost + 1), rng, PATIENCE, movable)
    return Seating.of(room.seating(seats).tables, byes)
