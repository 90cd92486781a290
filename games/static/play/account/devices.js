// The devices that are signed in to an account, and the code that adds one.

import { getAll, post, request, serverNow } from "../api/client.js";
import { linkTo } from "../router.js";
import { aside, button, card, confirmed } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { qrCode } from "../ui/qr.js";
import { dateOf } from "../ui/words.js";

const LOOK_MS = 3000;
const HOW =
  "Scan this with the other device, or open Trey there and type the code under “I already play”. " +
  "It works once, for ten minutes. Show it to nobody else.";

export class Devices {
  #devices = [];
  #offered = null;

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
