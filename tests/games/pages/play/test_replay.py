from playwright.sync_api import expect

from tests.support.server import wait_until


def tampered_die(export):
    dice = next(event for event in export["events"] if event.get("roll") == 2)["dice"]
    dice[0] = dice[0] % 6 + 1


def tampered_secret(export):
    export["dice"]["secret"] = "00" * 32


def dropped_salt(export):
    next(event for event in export["events"] if event.get("salt"))["salt"] = None


def other_commitment(export):
    export["dice"]["commitment"] = "00" * 32


def test_the_browser_checks_the_dice_and_catches_a_tampered_export(ada):
    table = ada.client.create(rules={"target": 1})
    ada.open(f"match/{table.id}")
    ada.move("Roll 5 dice")
    salt = table.events()[-1]["salt"]
    wait_until(lambda: salt in ada.page.evaluate("localStorage['trey.notebook']"))
    table.match = table.read()
    table.play_out(calls=0, leaves=0)
    verdict = ada.page.locator(".verdict")

    ada.follow("Replay and review")
    expect(verdict).to_contain_text("The dice are true")
    expect(verdict).to_contain_text("this device saw during the match. Your salt is in the mix.")

    for tamper, fault in [
        (tampered_die, "Roll 2 shows a"),
        (tampered_secret, "The secret does not fit the commitment."),
        (dropped_salt, "A salt that this device sent is not in the record."),
        (other_commitment, "The commitment is not the one that this device saw"),
    ]:
        export = table.read("/export")
        tamper(export)
        ada.page.route("**/export", lambda route, _, json=export: route.fulfill(json=json), times=1)
        ada.page.evaluate("dispatchEvent(new Event('hashchange'))")
        expect(verdict).to_contain_text(f"These dice do not check out{fault}")

    # As on a plain-HTTP address other than localhost.
    ada.page.evaluate("delete Crypto.prototype.subtle; dispatchEvent(new Event('hashchange'))")
    expect(verdict).to_contain_text("Dice not checked")


def test_the_browser_checks_only_the_rolls_that_follow_a_lost_secret(ada):
    table = ada.client.create(rules={"target": 1}).play_out(calls=0, leaves=0)
    lost = "00" * 32
    notebook = [{"id": table.id, "commitment": lost, "salts": {}}]
    ada.open("account")
    ada.page.evaluate("notes => localStorage['trey.notebook'] = JSON.stringify(notes)", notebook)
    export = table.read("/export")
    tampered_die(export)
    ada.page.route("**/export", lambda route: route.fulfill(json=export))
    replaced = {"type": "secret_replaced", "old_commitment": lost}
    export["events"].append(replaced)
    numbers = {event.get("roll"): event.get("number") for event in export["events"]}
    verdict = ada.page.locator(".verdict")

    replaced["number"] = numbers[2] + 1
    ada.open(f"replay/{table.id}")
    expect(verdict).to_contain_text("Dice checked in part")
    expect(verdict).to_contain_text("2 rolls from before then cannot be checked")

    replaced["number"] = numbers[1] + 1
    ada.page.evaluate("dispatchEvent(new Event('hashchange'))")
    expect(verdict).to_contain_text("These dice do not check outRoll 2 shows a")


RECAP = """async (match) => {
    const { viewOf } = await import("/static/play/table/view.js");
    return viewOf(match, match.events).recap.state;
}"""


def test_a_replay_ends_with_the_scores_that_the_server_has(ada):
    seats = [ada.client.seat, {"guest": "Bo"}, {"guest": "Cy"}]
    threes, three_man = ["scores", "round"], ["drinks", "seconds", "three_man", "round"]
    ada.open("account")
    for variant, rules, figures in [
        ("threes-lives", {"target": 1, "first_opener": "high_die"}, threes),
        ("threes", {"scoring": "total", "target": 1}, threes),
        ("three-man", {"laps": 1, "drink_cap": 3}, three_man),
    ]:
        table = ada.client.create(variant, seats, rules=rules, seed=1).play_out(leaves=0)
        recap = ada.page.evaluate(RECAP, table.read("/export"))
        for figure in figures:
            assert recap[figure] == table.match["state"][figure], (variant, figure)

    ada.open(f"replay/{table.id}").button("Next").click()
    first_die = next(event for event in table.events() if event["type"] == "rolled")["dice"][0]
    expect(ada.prompt).to_have_text(f"Ada rolls a {first_die}.")
    ada.page.get_by_role("slider").press("End")
    expect(ada.result).to_have_text("The match is over.")


def test_a_replay_of_lives_shows_who_is_out(ada):
    seats = [ada.client.seat, {"guest": "Bo"}, {"guest": "Cy"}]
    table = ada.client.create(seats=seats, real_dice=True, rules={"scoring": "lives", "target": 1})
    for face in 1, 6, 2:
        table.turn(face, 3, 3, 3, 3)
    table.play_out(calls=0, leaves=0)
    ada.open(f"replay/{table.id}")
    expect(ada.seat(1).locator("small")).to_have_count(0)
    ada.field("Step").fill("8")
    expect(ada.page.get_by_text("Round 2 ·")).to_be_visible()
    expect(ada.seat(1).locator("small")).to_have_text("out")
