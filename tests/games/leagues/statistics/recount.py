"""Every figure counted again from a league's exported events, with none of the product's code."""

import math
import statistics
from collections import Counter, defaultdict
from itertools import groupby, permutations

from openskill.models import PlackettLuce


def standing_events(match):
    events = []
    for event in match["events"]:
        if event["type"] == "undone":
            events = [each for each in events if each["number"] < event["first"]]
        else:
            events.append(event)
    return events


def rounds_of(match):
    rounds = []
    for event in standing_events(match):
        if event["type"] == "round_started":
            rounds.append([])
        if rounds:
            rounds[-1].append(event)
    return rounds


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def players_of(match):
    return [seat["player"]["id"] for seat in match["seats"]]


class Recount:
    """`reviews` are the answers of each match's own route, by its id."""

    def __init__(self, matches, reviews):
        self.matches = [
            each
            for each in matches
            if each["status"] == "finished" and each["ranked"] and not each["voided"]
        ]
        self.reviews = reviews
        self.turns = [turn for match in self.matches for turn in self.turns_of(match)]
        self.players = {player for match in self.matches for player in players_of(match)}

    def turns_of(self, match):
        rounds = self.reviews.get(match["id"], {"rounds": []})["rounds"]
        steps = {step["event"]: step for each in rounds for step in each["steps"]}
        for events in rounds_of(match):
            winners = [seat for end in of_type(events, "round_ended") for seat in end["winners"]]
            for index, end in enumerate(events):
                if end["type"] != "turn_ended":
                    continue
                roll_offs = of_type(events[:index], "roll_off")
                since = events[events.index(roll_offs[-1]) if roll_offs else 0 : index]
                own = [each for each in since if each.get("seat") == end["seat"]]
                rolls, keeps = of_type(own, "rolled"), of_type(own, "kept")
                yield {
                    "match": match["id"],
                    **{key: match[key] for key in ("played_at", "season", "tournament", "variant")},
                    "round": events[0]["round"],
                    "roll_off": len(roll_offs),
                    "position": len(of_type(since, "turn_ended")),
                    "seat": end["seat"],
                    "player": players_of(match)[end["seat"]],
                    "name": match["seats"][end["seat"]]["name"],
                    "rolls": len(rolls),
                    "kept": [face for keep in keeps for face in keep["faces"]],
                    "total": end["total"],
                    "moon": end["moon"],
                    "won_round": end["seat"] in winners and not roll_offs,
                    "luck": round(sum(steps[each["number"]]["luck"] for each in rolls), 9),
                    "cost": round(sum(steps[each["number"]]["cost"] for each in keeps), 9),
                }

    def seats_of(self, player):
        return [(m, players_of(m).index(player)) for m in self.matches if player in players_of(m)]

    def figures(self, player):
        seats, turns = self.seats_of(player), [t for t in self.turns if t["player"] == player]
        totals, won = [t["total"] for t in turns], [m["seats"][n]["place"] == 1 for m, n in seats]
        runs = [(is_win, len(list(run))) for is_win, run in groupby(won)]
        played = [(events, seat) for match, seat in seats for events in rounds_of(match)]
        thrown = [e for events, n in played for e in of_type(events, "rolled") if e["seat"] == n]
        paper = [(e, n) for m, n in seats for e in of_type(m["events"], "reported")]
        paper = [(e["totals"][n], (e["turns"] or [1] * 16)[n]) for e, n in paper]
        on_paper = sum(total or 0 for total, _ in paper)
        covered = len(totals) + sum(count for total, count in paper if total is not None)
        faces = Counter(face for roll in thrown for face in roll["dice"])
        return {
            "matches": len(seats),
            "wins": sum(won),
            "rounds_won": sum(n in e.get("winners", ()) for events, n in played for e in events),
            "roll_offs": sum(
                n in event["seats"]
                for events, n in played
                for event in of_type(events, "roll_off")
                if events[0]["round"]
            ),
            "turns": len(totals),
            "mean_total": round((sum(totals) + on_paper) / covered, 2) if covered else None,
            "best_total": min(totals, default=None),
            "total_deviation": statistics.pstdev(totals) if totals else None,
            "perfect_zeros": totals.count(0),
            "moons": sum(turn["moon"] for turn in turns),
            "total_counts": [totals.count(total) for total in range(31)],
            "face_counts": [faces[face] for face in range(1, 7)],
            **self.form(seats),
            "streaks": {
                "current_wins": runs[-1][1] if won[-1] else 0,
                "longest_wins": max((n for is_win, n in runs if is_win), default=0),
                "longest_losses": max((n for is_win, n in runs if not is_win), default=0),
            },
        }

    def form(self, seats):
        reviews = [(self.reviews[m["id"]], seat) for m, seat in seats if m["id"] in self.reviews]

        def ratio(top, bottom, *units):
            own = [review["seats"][seat] for review, seat in reviews if review["unit"] in units]
            below = sum(each[bottom] for each in own)
            return sum(each[top] for each in own) / below if below else None

        wrong = ratio("mistakes", "choices", "chance", "points")
        return {
            "accuracy": None if wrong is None else 1 - wrong,
            "luck": ratio("luck", "rounds", "chance"),
            "luck_points": ratio("luck", "rounds", "points"),
        }

    def head_to_head(self):
        met = defaultdict(lambda: {"wins": 0, "losses": 0, "ties": 0})
        for match in self.matches:
            for one, other in permutations(match["seats"], 2):
                lead = other["place"] - one["place"]
                how = "wins" if lead > 0 else "losses" if lead < 0 else "ties"
                met[one["player"]["id"], other["player"]["id"]][how] += 1
        return met

    def ratings(self):
        """Each player's history, and every upset as (gap, winner, match, beaten)."""
        model, history, upsets = PlackettLuce(), defaultdict(list), []
        skills, shown = defaultdict(model.rating), defaultdict(float)
        for match in self.matches:
            players, places = players_of(match), [seat["place"] for seat in match["seats"]]
            upsets += [
                (round(shown[other] - shown[winner], 2), winner, match["id"], other)
                for (winner, first), (other, place) in permutations(
                    zip(players, places, strict=True), 2
                )
                if first == 1 < place and shown[other] > shown[winner]
            ]
            rated = model.rate([[skills[each]] for each in players], ranks=places)
            for player, [skill] in zip(players, rated, strict=True):
                skills[player], shown[player] = skill, round(skill.ordinal(), 2)
                after = {"played_at": match["played_at"], "rating": shown[player]}
                history[player].append({"match": match["id"], **after})
        return history, upsets

    def by_position(self):
        rows = defaultdict(list)
        for match in self.matches:
            scoring, seats = match["rules"]["scoring"], list(range(len(match["seats"])))
            for events in rounds_of(match):
                left = [event["seat"] for event in of_type(events, "left")]
                [end] = of_type(events, "round_ended") or [{"winners": [], "losers": []}]
                if not left and end["winners"] + end["losers"]:
                    opener = seats.index(of_type(events, "rolled")[0]["seat"])
                    rounds = self.reviews[match["id"]]["rounds"]
                    outlook = next(r["outlook"] for r in rounds if r["round"] == end["round"])
                    for position, seat in enumerate(seats[opener:] + seats[:opener]):
                        won = seat in end["winners"] or (
                            end["losers"] and seat not in end["losers"]
                        )
                        totals = [
                            turn["total"]
                            for turn in self.turns
                            if (turn["match"], turn["round"], turn["seat"], turn["roll_off"])
                            == (match["id"], end["round"], seat, 0)
                        ]
                        rows[scoring, len(seats), position].append(
                            (bool(won), totals, outlook[seat])
                        )
                out = left + [seat for seat in end["losers"] if end["scores"][seat] == 0]
                seats = [seat for seat in seats if seat not in out]
        return [_position_row(*key, rows[key]) for key in sorted(rows)]

    def dice(self, source):
        matches = [each for each in self.matches if each["dice"]["source"] == source]
        rolls = [roll for m in matches for roll in of_type(standing_events(m), "rolled")]
        counts = [sum(roll["dice"].count(face) for roll in rolls) for face in range(1, 7)]
        chance = _chance_of(counts) if sum(counts) >= 60 else None
        return {"source": source, "counts": counts, "chance": chance}

    def records(self):
        """Each as (value, holder, match), and who was beaten. The first of equals holds it."""
        zeros, streaks, counted, running = [], [], Counter(), Counter()
        for turn in self.turns:
            if turn["total"] == 0:
                counted[turn["player"]] += 1
                zeros.append((counted[turn["player"]], turn["player"], turn["match"]))
        for match in self.matches:
            for player, seat in zip(players_of(match), match["seats"], strict=True):
                running[player] = running[player] + 1 if seat["place"] == 1 else 0
                streaks.append((running[player], player, match["id"]))
        lucks = defaultdict(list)
        for match in (each for each in self.matches if each["id"] in self.reviews):
            review = self.reviews[match["id"]]
            for player, seat in zip(players_of(match), review["seats"], strict=True):
                lucks[review["unit"]].append((seat["luck"], player, match["id"]))
        best = min(self.turns, key=lambda turn: (turn["total"], turn["rolls"]), default=None)
        first = {"key": lambda claim: claim[0], "default": None}
        return {
            "best_turn": best and (best["total"], best["player"], best["match"]),
            "most_perfect_zeros": max(zeros, **first),
            "longest_streak": max(streaks, **first),
            "biggest_upset": max(self.ratings()[1], **first),
            "luckiest_match": max(lucks["chance"] or lucks["points"], **first),
            "unluckiest_match": min(lucks["chance"] or lucks["points"], **first),
        }


def _chance_of(counts):
    """The tail of chi-squared with five degrees of freedom, by summing its density."""
    mean = statistics.mean(counts)
    start = sum((count - mean) ** 2 / mean for count in counts)
    middles = (start + (n + 0.5) / 500 for n in range(25_000))
    return sum(x**1.5 * math.exp(-x / 2) for x in middles) / 500 / (2**2.5 * math.gamma(2.5))


def _position_row(scoring, seats, position, rounds):
    won, totals, outlooks = zip(*rounds, strict=True)
    totals, expected = [total for each in totals for total in each], statistics.mean(outlooks)
    return {
        "scoring": scoring,
        "seats": seats,
        "position": position,
        "rounds": len(won),
        "won": sum(won),
        "win_rate": sum(won) / len(won),
        "expected_win_rate": None if scoring == "total" else expected,
        "turns": len(totals),
        "mean_total": statistics.mean(totals) if totals else None,
        "expected_mean_total": -expected if scoring == "total" else None,
    }
