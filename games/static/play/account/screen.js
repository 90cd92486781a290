// The account screen: the player's name, figures, devices, apps and data.

import { get, request } from "../api/client.js";
import { session } from "../api/session.js";
import { onWaking } from "../api/stream.js";
import { go, reopen } from "../router.js";
import { button, card, confirmed, download, NAME, textForm } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { decimal, percent } from "../ui/words.js";
import { Recovery } from "./recovery.js";
import { forgetAccount, lockoutWarning, signOut } from "./sign-in.js";
import { Tokens } from "./tokens.js";

const ERASE =
  "Erase your account? Your guests are erased too, and any match that you or they are still " +
  "playing is forfeited. The names go from every match. This cannot be undone.";

/** @param {Stage} stage */
export async function accountScreen({ show, signal }) {
  const [recovery, tokens] = [new Recovery(draw), new Tokens(draw, signal)];
  const [{ threes }] = await Promise.all([
    get(`/players/${session.player.id}/stats`),
    recovery.load(),
    tokens.load(),
    session.sync(),
  ]);

  /** @param {string} name */
  async function rename(name) {
    const renamed = await request("PATCH", "/players/me", { body: { name } });
    await session.begin({ ...session.player, ...renamed });
    announce("Name changed.");
    draw();
  }

  function draw() {
    if (!session.player) return signal.aborted ? undefined : reopen();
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
          textForm("Your name", { ...NAME, value: session.player.name }, "Rename", rename),
        ),
        recovery.card(),
        tokens.devicesCard(recovery.noteEnded),
        tokens.appsCard(),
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
  onWaking(() => Promise.allSettled([session.sync(), tokens.load()]).then(draw), signal);
}

/** @param {string} label @param {Content} value */
const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

async function leave() {
  if (!confirm(`This device will forget your account. ${await lockoutWarning()}Sign out?`)) return;
  await signOut();
  go("");
}

async function erase() {
  await request("DELETE", "/players/me");
  await forgetAccount();
  go("");
}
