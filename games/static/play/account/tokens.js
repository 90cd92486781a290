// The devices and apps that are signed in to an account, and the codes and tokens that add one.

import { getAll, post, request, serverNow } from "../api/client.js";
import { linkTo } from "../router.js";
import {
  aside,
  button,
  card,
  checkbox,
  confirmed,
  copyable,
  NAME,
  qrCode,
  textForm,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { dateOf, isolated, listOf } from "../ui/words.js";

/** @typedef {Schema<"Token">} Token */

const LOOK_MS = 3000;
const FOR_A_DEVICE =
  "Scan this with the other device, or open Trey there and type the code under “I already play”. " +
  "It works once, for ten minutes. It gives your whole account, so give it to no app or bot.";
const FOR_A_BOT = "Send it to the bot in private. It works once, for ten minutes.";
const FOR_A_SCRIPT = "Copy it now: it is shown only once.";
const EVERYWHERE =
  "Sign out every other device and app? Your recovery code stops working too, " +
  "and their webhooks are deleted.";
/** @type {Record<string, string>} */
const POWERS = { read: "read", play: "play for you", manage: "manage your leagues" };

export class Tokens {
  /** @type {Token[]} */
  #tokens = [];
  /**
   * What has just been made. A code knows the ids of the tokens that were there before it.
   * @type {{for: "device" | "bot" | "script", text: string, until?: number, known?: string[]}}
   */
  #made = null;
  /** @type {Set<"play" | "manage">} */
  #scopes = new Set(["play"]);

  /** @param {() => void} redraw @param {AbortSignal} signal */
  constructor(redraw, signal) {
    this.redraw = redraw;
    const timer = setInterval(
      () => this.#made?.until && this.#seeIfUsed().catch(() => {}),
      LOOK_MS,
    );
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  async load() {
    this.#tokens = await getAll("/players/me/tokens");
  }

  /** A new token that has never been used may have been lost on its way, so the code stays. */
  async #seeIfUsed() {
    const code = this.#made;
    await this.load();
    const used = this.#tokens.some((token) => token.last_used_on && !code.known.includes(token.id));
    if (used) announce(`The ${code.for === "bot" ? "app" : "other device"} is signed in.`);
    if (code === this.#made && (used || serverNow() > code.until)) this.#made = null;
    this.redraw();
  }

  /** @param {"device" | "bot"} whom */
  #makeCode = (whom) => async () => {
    const limits = whom === "bot" ? { scopes: [...this.#scopes] } : {};
    const [made] = await Promise.all([post("/players/me/device-code", limits), this.load()]);
    const known = this.#tokens.map(({ id }) => id);
    this.#made = { for: whom, text: made.code, until: Date.parse(made.expires_at), known };
    this.redraw();
  };

  /** @param {string} label */
  #makeToken = async (label) => {
    const { token, ...made } = await post("/players/me/tokens", {
      label,
      scopes: [...this.#scopes],
    });
    this.#tokens.push(made);
    this.#made = { for: "script", text: token };
    this.redraw();
  };

  /** @param {Token} token */
  #row = ({ id, label, created_at, current, scopes, last_used_on }) => {
    const name = label || (scopes ? "An app with no name" : "The first device");
    const remove = async () => {
      // It may have signed itself out meanwhile.
      await request("DELETE", `/players/me/tokens/${id}`).catch((problem) => {
        if (problem.status !== 404) throw problem;
      });
      if (scopes && this.#made?.for === "script") this.#made = null;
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
        scopes && h("small", {}, `Can ${listOf(scopes.map((scope) => POWERS[scope] ?? scope))}`),
        h("small", {}, `Since ${dateOf(created_at)}`),
        !current && h("small", {}, lastUse(last_used_on)),
      ),
      current
        ? h("span", { class: "tag" }, "This one")
        : button("Remove", confirmed(`Sign out “${isolated(name)}”?`, remove), {
            "aria-label": `Remove ${name}`,
          }),
    );
  };

  /** @param {(token: Token) => unknown} test */
  #list(test) {
    const rows = this.#tokens.filter(test).map(this.#row);
    return rows.length > 0 && h("ul", { class: "list spread" }, rows);
  }

  /** @param {Action} onSignedOut Follows “Sign out everywhere else”. */
  devicesCard(onSignedOut) {
    const code = this.#made?.for === "device" && this.#made.text;
    const signOutOthers = async () => {
      await request("DELETE", "/players/me/tokens");
      this.#made = null;
      this.#tokens = this.#tokens.filter(({ current }) => current);
      await onSignedOut();
    };
    return card(
      "Devices",
      this.#list(({ scopes }) => !scopes),
      code
        ? [
            qrCode(linkTo(`sign-in?code=${code}`), "QR code that signs in", this.redraw),
            h("p", { class: "long-code", translate: "no" }, code),
            aside(FOR_A_DEVICE),
          ]
        : button("Add a device", this.#makeCode("device")),
      button("Sign out everywhere else", confirmed(EVERYWHERE, signOutOthers), { class: "danger" }),
    );
  }

  appsCard() {
    const made = this.#made;
    /** @param {"play" | "manage"} scope @param {string} label */
    const choice = (scope, label) =>
      checkbox(label, this.#scopes.has(scope), (on) => this.#scopes[on ? "add" : "delete"](scope));
    /** @param {...Content} shown */
    const secret = (...shown) => h("div", { class: "stack", "data-reveal": made.for }, shown);
    return card(
      "Apps",
      this.#list(({ scopes }) => scopes) ||
        aside("An app that you allow to use your account is listed here."),
      h(
        "details",
        {},
        h("summary", {}, "Let in a script or a chat bot"),
        h(
          "div",
          { class: "stack" },
          aside("It can always read your matches and leagues. It can also:"),
          choice("play", "Play for you"),
          choice("manage", "Keep score and manage your leagues"),
          button("Make a code for a chat bot", this.#makeCode("bot")),
          textForm(
            "Script’s name",
            { ...NAME, "data-clears": true },
            "Make a token",
            this.#makeToken,
          ),
        ),
      ),
      made?.for === "bot" &&
        secret(h("p", { class: "long-code", translate: "no" }, made.text), aside(FOR_A_BOT)),
      made?.for === "script" &&
        secret(copyable("The script’s token", made.text), aside(FOR_A_SCRIPT)),
    );
  }
}

/** @param {string} day In UTC. */
const lastUse = (day) =>
  day
    ? `Last used ${new Date(day).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" })}`
    : "No use on record";
