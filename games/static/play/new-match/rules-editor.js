// Changing a game's rules before a match. The fields are made from `GET /games`, and the server
// says what is wrong and words the sheet, so nothing here knows any game.

import { post } from "../api/client.js";
import { sheetCards } from "../screens/rules.js";
import { aside, button, checkbox, field, select } from "../ui/controls.js";
import { diceRow } from "../ui/dice.js";
import { classes, h } from "../ui/dom.js";
import { isolated, listOf } from "../ui/words.js";

/** @typedef {Schema<"GameOption">} Option @typedef {Schema<"UsualRow">} UsualRow */

/** A run of taps on + is one request for the sheet. */
const PAUSE_MS = 300;

export class RulesEditor {
  /** @type {Record<string, unknown>} Every option, as the API takes it. */
  rules;
  /** @type {Schema<"RuleSheet">} */
  #sheet;
  /** @type {import("../api/client.js").Problem} */
  #problem;
  /** @type {string} The roll whose row is open. */
  #open;
  #timer = 0;

  /** @param {Schema<"Game">} game @param {object} rules @param {() => void} redraw */
  constructor(game, rules, redraw) {
    this.game = game;
    this.rules = { ...rules };
    this.redraw = redraw;
    this.#askForTheSheet();
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    this.rules = { ...this.rules, [name]: value };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#askForTheSheet(), PAUSE_MS);
    this.redraw();
  }

  async #askForTheSheet() {
    const { rules } = this;
    const body = /** @type {Schema<"PreviewBody">} */ ({ game: this.game.game, rules });
    const asked = post("/variants/preview", body);
    const [sheet, problem] = await asked.then(
      (answer) => [answer, null],
      (refusal) => [null, refusal],
    );
    if (rules !== this.rules) return;
    this.#sheet = sheet;
    this.#problem = problem;
    this.redraw();
  }

  /** The rules in sentences. */
  sheet() {
    if (this.#problem) return aside(this.#problem.errors ? this.faults() : this.#problem.message);
    return this.#sheet && [h("p", {}, this.#sheet.aim), sheetCards(this.#sheet)];
  }

  /**
   * Why the rules cannot be played, each fault under the name of its option or its roll.
   * @param {Schema<"Problem">["errors"]} errors
   */
  faults(errors = this.#problem?.errors ?? []) {
    return errors
      .map(({ pointer, detail }) => {
        const [, , name, key] = pointer.split("/");
        const row = this.game.rows.find(({ roll }) => roll === key);
        const where = row ? `Roll ${listOf(row.dice)}` : this.#option("name", name)?.label;
        return `${where ?? "Rules"}: ${detail.replace(", or null", ", or leave it empty")}`;
      })
      .join(" ");
  }

  /** @param {...string} path */
  #faultAt(...path) {
    const at = ["#/rules", ...path].join("/");
    const error = this.#problem?.errors?.find(({ pointer }) => pointer === at);
    return error && h("p", { class: "warning" }, this.faults([error]));
  }

  /** @param {"name" | "kind"} by @param {string} value */
  #option(by, value) {
    return this.game.options.find((option) => option[by] === value);
  }

  /**
   * Every option but those that are named, and then a line for each roll.
   * @param {string[]} except
   */
  fields(except) {
    const table = this.#option("kind", "table");
    const plain = this.game.options.filter(({ name }) => !except.includes(name));
    // Enter in a field would send the form, and so start the match.
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key, target }) => key !== "Enter" || !(target instanceof HTMLInputElement);
    return h(
      "div",
      { class: "stack", onkeydown },
      plain.map((option) => {
        const control = this.control(option.name);
        const fault = this.#faultAt(option.name);
        return control && h("div", { key: option.name }, control, aside(option.help), fault);
      }),
      table && [
        h("h2", {}, table.label),
        h(
          "ul",
          { class: "list rolls" },
          this.game.rows.map((row) => this.#row(row)),
        ),
      ],
    );
  }

  /**
   * The labelled control of one option. Those that go by roll have none of their own.
   * @param {string} name @param {string} [label]
   */
  control(name, label) {
    const option = this.#option("name", name);
    const [value, words] = [this.rules[name], label ?? option.label];
    /** @param {unknown} next */
    const set = (next) => this.set(name, next);
    /** @param {Attributes} limits @param {(text: string) => unknown} read */
    const box = (limits, read) =>
      h("input", {
        ...limits,
        value,
        required: !option.nullable,
        oninput: ({ target }) => set(read(target.value)),
      });
    switch (option.kind) {
      case "flag":
        return checkbox(words, Boolean(value), set);
      case "choice": {
        const choices = option.choices.map((choice) => [choice.value, choice.label]);
        return field(words, select(choices, String(value), set));
      }
      case "number": {
        const limits = { type: "number", min: option.min, max: option.max };
        return field(
          words,
          box(limits, (text) => (text === "" ? null : Number(text))),
        );
      }
      case "text":
        return field(words, box({ maxlength: option.max, dir: "auto" }, String));
    }
  }

  /**
   * What the rules say of one roll, and a way to change each part of it.
   * @param {UsualRow} usual
   */
  #partsOf({ roll, effects: usualEffects }) {
    const [table, rolls, notes] = ["table", "rolls", "notes"].map((k) => this.#option("kind", k));
    const { [roll]: effects = usualEffects, ...otherRows } = Object(this.rules[table.name]);
    const { [roll]: note = "", ...otherNotes } = Object(this.rules[notes.name]);
    const listed = /** @type {string[]} */ (this.rules[rolls.name] ?? rolls.null_means);
    /** @type {(one: string[], other: string[]) => boolean} */
    const same = (one, other) => String(one.toSorted()) === String(other.toSorted());
    const ticked = listed.includes(roll);
    return {
      table,
      rolls,
      notes,
      /** @type {string[]} */
      effects,
      /** @type {string} */
      note,
      ticked,
      changed: note || !same(effects, usualEffects) || ticked !== rolls.null_means.includes(roll),
      /** @param {string[]} row */
      setEffects: (row) =>
        this.set(table.name, same(row, usualEffects) ? otherRows : { ...otherRows, [roll]: row }),
      /** @param {string} text */
      setNote: (text) => this.set(notes.name, text ? { ...otherNotes, [roll]: text } : otherNotes),
      /** @param {boolean} on */
      setTicked: (on) => {
        const next = [...listed.filter((each) => each !== roll), ...(on ? [roll] : [])];
        this.set(rolls.name, same(next, rolls.null_means) ? null : next.toSorted());
      },
    };
  }

  /** @param {UsualRow} usual */
  #row(usual) {
    const { roll, dice } = usual;
    const { table, rolls, notes, effects, note, ticked, changed } = this.#partsOf(usual);
    const held = this.game.effects.flatMap(({ name, label }) => {
      const times = effects.filter((each) => each === name).length;
      return times ? [times > 1 ? `${label} ×${times}` : label] : [];
    });
    const says = [...held, ticked && rolls.label, note && `“${isolated(note)}”`].filter(Boolean);
    const open = this.#open === roll;
    const toggle = () => {
      this.#open = open ? null : roll;
      this.redraw();
    };
    return h(
      "li",
      { key: roll, class: classes("roll", { changed }), "data-reveal": open && roll },
      button([diceRow(dice), h("span", {}, says.join(", ") || "Nothing: throw again")], toggle, {
        key: "line",
        "aria-expanded": open,
        "data-means": `row ${roll} ${open}`,
      }),
      open && this.#rowFields(usual),
      this.#faultAt(table.name, roll),
      this.#faultAt(notes.name, roll),
    );
  }

  /** @param {UsualRow} usual */
  #rowFields(usual) {
    const { table, rolls, notes, effects, ...row } = this.#partsOf(usual);
    /** @param {Schema<"Effect">} effect @param {number} at @param {Schema<"Effect">[]} all */
    const effectField = ({ name, label, help, group, most, excludes }, at, all) => {
      const times = effects.filter((each) => each === name).length;
      const rest = effects.filter((each) => each !== name && !excludes.includes(each));
      /** @param {number} wanted */
      const make = (wanted) => row.setEffects([...rest, ...Array(wanted).fill(name)]);
      const mayAdd = times < most && effects.length < table.max;
      const control =
        most === 1
          ? h("input", {
              type: "checkbox",
              checked: times > 0,
              onchange: ({ target }) => make(Number(target.checked)),
            })
          : [
              button("−", times > 0 && (() => make(times - 1)), {
                "aria-label": `${label}: one fewer`,
              }),
              h("output", { "aria-label": label }, times),
              button("+", mayAdd && (() => make(times + 1)), {
                "aria-label": `${label}: one more`,
              }),
            ];
      const words = h("span", {}, label, h("small", {}, help));
      return [
        group !== all[at - 1]?.group && h("h3", { key: group }, group),
        h(most === 1 ? "label" : "div", { class: "effect", key: name }, words, control),
      ];
    };
    const putBack = () => {
      row.setEffects(usual.effects);
      row.setNote("");
      row.setTicked(rolls.null_means.includes(usual.roll));
    };
    return h(
      "div",
      { class: "effects" },
      this.game.effects.map(effectField),
      h(
        "label",
        { class: "effect" },
        h("span", {}, rolls.label, h("small", {}, rolls.help)),
        h("input", {
          type: "checkbox",
          checked: row.ticked,
          onchange: ({ target }) => row.setTicked(target.checked),
        }),
      ),
      field(
        notes.label,
        h("input", {
          value: row.note,
          maxlength: notes.max,
          dir: "auto",
          oninput: ({ target }) => row.setNote(target.value),
        }),
      ),
      aside(notes.help),
      button("Put back the usual", Boolean(row.changed) && putBack),
    );
  }
}
