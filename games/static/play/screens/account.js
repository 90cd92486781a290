// The player's name, figures, devices and data.

import { Devices } from "../account/devices.js";
import { Recovery } from "../account/recovery.js";
import { forgetAccount, signOut, whatIsLost } from "../account/signing-in.js";
import { get, request } from "../api/client.js";
import { session } from "../api/session.js";
import { onWaking } from "../api/waking.js";
import { go, reopen } from "../router.js";
import { askFor, button, card, confirmed, download, NAME } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { decimal, percent } from "../ui/words.js";

const ERASE =
  "Erase your account? Your guests are erased too, and any match that you or they are still " +
  "playing is forfeited. The names go from every match. This cannot be undone.";

export async function accountScreen({ show, signal }) {
  const [recovery, devices] = [new Recovery(draw), new Devices(draw, signal)];
  const [{ threes }] = await Promise.all([
    get(`/players/${session.player.id}/stats`),
    recovery.load(),
    devices.load(),
    session.sync(),
  ]);

  async function rename(name) {
    const renamed = await request("PATCH", "/players/me", { body: { name } });
    await session.begin({ ...session.player, ...renamed });
    announce("Name changed.");
    draw();
  }

  function draw() {
    if (!session.player) return signal.aborted || reopen();
    show(
      "Account",
      h(
        "div",
        { class: "column" },
        h("h1", {}, h("bdi", {}, session.player.name)),
        card(
          "Threes",
          h(
            "dl",
            { class: "figures" },
            figure("Matches", threes.matches),
            figure("Wins", threes.wins),
            figure("Mean total", decimal(threes.mean_total)),
            figure("Best keeps", percent(threes.accuracy)),
          ),
          h("a", { class: "button", href: "#/statistics" }, "Your statistics"),
        ),
        card(
          "Name",
          askFor("Your name", { ...NAME, value: session.player.name }, "Rename", rename),
        ),
        recovery.card(),
        devices.card(),
        card(
          "Your data",
          h(
            "div",
            { class: "row" },
            button("Download", async () =>
              download("trey-player.json", await get("/players/me/export")),
            ),
            button("Sign out", leave),
            button("Erase account", confirmed(ERASE, erase), { class: "danger" }),
          ),
        ),
        h("p", { class: "links" }, h("a", { href: "#/sign-in" }, "Sign in as someone else")),
      ),
    );
  }

  draw();
  onWaking(() => session.sync().then(draw), signal);
}

const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

async function leave() {
  if (!confirm(`This device will forget your account. ${await whatIsLost()}Sign out?`)) return;
  await signOut();
  go("");
}

async function erase() {
  await request("DELETE", "/players/me");
  await forgetAccount();
  go("");
}
