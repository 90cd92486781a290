// The recovery code, which gets an account back when a device has lost everything.

import { get, orNull, post } from "../api/client.js";
import { recall, remember, session } from "../api/session.js";
import { aside, button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { dateOf } from "../ui/words.js";

const ASK_AGAIN_MS = 7 * 24 * 3600_000;
const WHY = "If this device is lost or wiped, a recovery code gets your name and results back.";
const ENDED = "Everything else is signed out, and no recovery code works now. Get a new one.";

export class Recovery {
  /** @type {string} Null if there is no code, and undefined until we know. */
  #madeAt;
  #code = "";
  #ended = false;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  async load() {
    if (!session.player) return;
    this.#madeAt = (await orNull(get("/players/me/recovery-code")))?.created_at;
  }

  /** The server is asked afresh, since another device may have made one after this was drawn. */
  #make = async () => {
    this.#madeAt = (await get("/players/me/recovery-code")).created_at;
    const question = `Replace the recovery code made on ${dateOf(this.#madeAt)}? It will stop working.`;
    if (!this.#madeAt || confirm(question)) {
      this.#code = (await post("/players/me/recovery-code")).code;
    }
    this.redraw();
  };

  /** Signing out everywhere else has ended the code. */
  noteEnded = () => {
    [this.#madeAt, this.#code, this.#ended] = [null, "", true];
    announce(ENDED);
    this.redraw();
  };

  /** @param {...Content} more */
  card(...more) {
    if (this.#code) {
      return card(
        "Recovery code",
        h("p", { class: "long-code", translate: "no" }, this.#code),
        aside(
          "Write it down or take a picture: it is shown only once. Whoever has it can play as you.",
        ),
      );
    }
    const made = this.#madeAt;
    return card(
      "Recovery code",
      this.#ended && !made && h("p", { "data-reveal": "recovery" }, ENDED),
      aside(made ? `You made one on ${dateOf(made)}.` : WHY),
      h(
        "div",
        { class: "row" },
        button(made ? "Make a new one" : "Get a recovery code", this.#make),
        more,
      ),
    );
  }

  /** For a player who has something to lose, and no code. */
  offer() {
    const putOff = Date.now() < recall("recovery-put-off") + ASK_AGAIN_MS;
    if (this.#madeAt !== null || (putOff && !this.#code)) return null;
    const later = () => {
      remember("recovery-put-off", Date.now());
      this.redraw();
    };
    return this.card(button("Not now", later, { class: "quiet" }));
  }
}
