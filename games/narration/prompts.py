"""Who is to do what, in a sentence. A match that is over says how it ended."""

from games.narration.cast import Document, listed
from games.narration.narrator import Narrator
from games.rules.wording import counted


def prompt(narrator: Narrator, match: Document) -> str:
    if awaiting := match["awaiting"]:
        who = narrator.cast.do([each["seat"] for each in awaiting], "is", "are")
        return f"{who} to {narrator.task(awaiting[0], match['state'])}."
    if match["status"] == "waiting":
        return _who_is_missing(narrator, match)
    if match["status"] == "playing":
        return "This match is damaged, and can only be finished."
    if match["status"] == "abandoned":
        return "The match was abandoned."
    winners = [seat["seat"] for seat in match["seats"] if seat["place"] == 1]
    if not winners:
        return "The match is over."
    voided = ", but the result was voided" if match["voided"] else ""
    return f"{narrator.cast.names(winners)} won the match{voided}."


def _who_is_missing(narrator: Narrator, match: Document) -> str:
    seats = match["seats"]
    missing = [narrator.cast.name(each["seat"]) for each in seats if each["status"] == "invited"]
    # At a tournament's table, an open seat is that of someone who is absent.
    if not match.get("table") and (more := sum(each["status"] == "open" for each in seats)):
        missing.append(counted(more, "more player"))
    return f"The match is waiting for {listed(missing or ['its players'])} to sit down."
