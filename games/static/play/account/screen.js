// The account screen: the player's name, figures, devices and data.

import { get, getAll, post, request, serverNow } from "../api/client.js";
import { session } from "../api/session.js";
import { onWaking } from "../api/stream.js";
import { go, linkTo, reopen } from "../router.js";
import {
  aside,
  button,
  card,
  confirmed,
  download,
  NAME,
  qrCode,
  textForm,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { dateOf, decimal, percent } from "../ui/words.js";
import { Recovery } from "./recovery.js";
import { forgetAccount, lockoutWarning, signOut } from "./sign-in.js";

const ERASE =
  "Erase your account? Your guests are erased too, and any match that you or they are still " +
  "playing is forfeited. The names go from every match. This cannot be undone.";

/** @param {Stage} stage */
export async function accountScreen({ show, signal }) {
  const [recovery, devices] = [new Recovery(draw), new Devices(draw, signal)];
  const [{ threes }] = await Promise.all([
    get(`/players/${session.player.id}/stats`),
    recovery.load(),
    devices.load(),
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

const LOOK_MS = 3000;
const HOW =
  "Scan this with the other device, or open Trey there and type the code under “I already play”. " +
  "It works once, for ten minutes. Show it to nobody else.";

/** The devices that are signed in to an account, and the code that adds one. */
class Devices {
  /** @type {Schema<"Token">[]} */
  #devices = [];
  /** @type {Schema<"DeviceCode">} */
  #offered = null;

  /** @param {() => void} redraw @param {AbortSignal} signal */
  constructor(redraw, signal) {
    this.redraw = redraw;
    const timer = setInterval(() => this.#offered && this.#seeIfUsed().catch(() => {}), LOOK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  async load() {
    this.#devices = await getAll("/players/me/tokens");
  }

  async #seeIfUsed() {
    const known = new Set(this.#devices.map(({ id }) => id));
    await this.load();
    const used = this.#devices.some(({ id }) => !known.has(id));
    if (used) announce("The other device is signed in.");
    if (used || serverNow() > Date.parse(this.#offered?.expires_at)) this.#offered = null;
    this.redraw();
  }

  #offer = async () => {
    this.#offered = await post("/players/me/device-code");
    this.redraw();
  };

  /** @param {Schema<"Token">} device */
  #row = ({ id, label, created_at, current }) => {
    const name = label || "The first device";
    const signOut = async () => {
      await request("DELETE", `/players/me/tokens/${id}`);
      await this.load();
      this.redraw();
    };
    return h(
      "li",
      { key: id },
      h(
        "span",
        { class: "what" },
        h("bdi", {}, name),
        h("small", {}, `Since ${dateOf(created_at)}`),
      ),
      current
        ? h("span", { class: "tag" }, "This one")
        : button("Remove", confirmed(`Sign out “${name}”?`, signOut), {
            "aria-label": `Remove ${name}`,
          }),
    );
  };

  card() {
    const code = this.#offered?.code;
    return card(
      "Devices",
      h("ul", { class: "list spread" }, this.#devices.map(this.#row)),
      code
        ? [
            qrCode(linkTo(`sign-in?code=${code}`), "QR code that signs in", this.redraw),
            h("p", { class: "long-code", translate: "no" }, code),
            aside(HOW),
          ]
        : button("Add a device", this.#offer),
    );
  }
}
