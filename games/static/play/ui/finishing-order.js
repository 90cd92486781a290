// A result from paper is entered by tapping its players in finishing order.

import { button, card, checkbox } from "./controls.js";
import { h } from "./dom.js";
import { ordinal } from "./words.js";

export class FinishingOrder {
  /** @type {string[]} Those who have been tapped, the winner first. */
  placed = [];
  /** Those who tied with the one before them. */
  #level = new Set();

  /** @param {Map<string, string>} names @param {() => void} redraw */
  constructor(names, redraw) {
    this.names = names;
    this.redraw = redraw;
  }

  /** As the API takes them. */
  get results() {
    return this.placed.map((player, at) => ({ player, place: this.#placeOf(at) }));
  }

  /** @param {number} at @returns {number} */
  #placeOf(at) {
    return at > 1 && this.#level.has(this.placed[at]) ? this.#placeOf(at - 1) : at + 1;
  }

  /** @param {string} player */
  remove(player) {
    this.placed = this.placed.filter((each) => each !== player);
    this.#level.delete(player);
  }

  /** @param {string[]} players */
  choices(players) {
    /** @param {string} player */
    const choice = (player) => {
      const at = this.placed.indexOf(player);
      const toggle = () => {
        if (at < 0) this.placed.push(player);
        else this.remove(player);
        this.redraw();
      };
      const place = h("span", { class: "place" }, at >= 0 && ordinal(this.#placeOf(at)));
      return button([place, h("bdi", {}, this.names.get(player))], toggle, {
        key: player,
        "aria-pressed": at >= 0,
        // The second of two quick taps would take the place away again.
        "data-means": `${player} ${at >= 0}`,
      });
    };
    const group = { class: "choices order", role: "group", "aria-label": "Finishing order" };
    return h("div", group, players.map(choice));
  }

  /** Nobody shares first place. */
  sharedPlaces() {
    const { names, placed } = this;
    /** @param {string} player @param {number} at */
    const tie = (player, at) =>
      at > 1 &&
      checkbox(
        `${names.get(player)} tied with ${names.get(placed[at - 1])}`,
        this.#level.has(player),
        (tied) => {
          if (tied) this.#level.add(player);
          else this.#level.delete(player);
          this.redraw();
        },
      );
    return placed.length > 2 && card("Shared places", placed.map(tie));
  }
}
