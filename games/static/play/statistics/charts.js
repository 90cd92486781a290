// Small charts that read on a phone. Each comes with the same figures as a table.

import { grid } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { decimal, percent } from "../ui/words.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 312, 10, 150];
/** Higher totals are rare, and are drawn only as far as the player has had them. */
const TOTALS_ALWAYS_DRAWN = 15;

/**
 * Evenly spaced values between two labels. `shares` are drawn from 0% to 100%.
 * @param {string} description @param {number[]} values @param {string[]} ends
 */
export function lineChart(description, values, [first, last], { shares = false } = {}) {
  const marks = shares ? [0, 0.25, 0.5, 0.75, 1] : roundMarks(values);
  const step = (RIGHT - LEFT) / (values.length - 1);
  return chart(description, marks, shares ? percent : String, [
    under(LEFT, first, "start"),
    under(RIGHT, last, "end"),
    line(values.map((value, n) => [LEFT + n * step, heightOf(value, marks)])),
  ]);
}

/**
 * Bars for the counts of each total, and a line for perfect play's.
 * @param {number[]} counts @param {number[]} perfect
 */
export function spreadChart(counts, perfect) {
  const highest = Math.max(TOTALS_ALWAYS_DRAWN, counts.findLastIndex(Boolean));
  const totals = [...counts.keys()].slice(0, highest + 1);
  const marks = roundMarks([0, ...counts, ...perfect]);
  const width = (RIGHT - LEFT) / totals.length;
  /** @param {number} total */
  const middle = (total) => LEFT + (total + 0.5) * width;
  /** @param {number} total */
  const bar = (total) => {
    const y = heightOf(counts[total], marks);
    return h("rect", { x: middle(total) - 0.4 * width, y, width: 0.8 * width, height: BOTTOM - y });
  };
  return [
    chart("How many turns had each total, beside what perfect play would expect.", marks, String, [
      totals.filter((total) => total % 5 === 0).map((t) => under(middle(t), `${t}`, "middle")),
      totals.map(bar),
      line(totals.map((total) => [middle(total), heightOf(perfect[total], marks)])),
    ]),
    asTable(
      "Totals",
      ["Total", "Your turns", "Perfect play"],
      totals.map((total) => [`${total}`, `${counts[total]}`, decimal(perfect[total])]),
    ),
  ];
}

/** @param {string} what @param {string[]} headings @param {Content[][]} rows */
export const asTable = (what, headings, rows) =>
  h("details", {}, h("summary", {}, `${what} as a table`), grid(what, headings, rows));

/**
 * @param {string} description
 * @param {number[]} marks
 * @param {(mark: number) => string} label
 * @param {Content} drawn
 */
function chart(description, marks, label, drawn) {
  const axis = marks.map((mark) => {
    const y = heightOf(mark, marks);
    return [
      h("line", { x1: LEFT, x2: RIGHT, y1: y, y2: y }),
      h("text", { x: LEFT - 5, y: y + 4, "text-anchor": "end" }, label(mark)),
    ];
  });
  const described = { role: "img", "aria-label": description };
  return h("svg", { class: "plot", viewBox: "0 0 320 172", ...described }, axis, drawn);
}

/** @param {number} x @param {string} text @param {string} anchor */
const under = (x, text, anchor) => h("text", { x, y: BOTTOM + 18, "text-anchor": anchor }, text);

/** @param {number[][]} points */
const line = (points) => h("polyline", { points: points.join(" ") });

/** @param {number} value @param {number[]} marks */
const heightOf = (value, marks) =>
  BOTTOM - ((BOTTOM - TOP) * (value - marks[0])) / (marks.at(-1) - marks[0]);

/**
 * About five round numbers that span the values.
 * @param {number[]} values
 */
function roundMarks(values) {
  const low = Math.min(...values);
  const span = Math.max(Math.max(...values) - low, 4);
  const unit = 10 ** Math.floor(Math.log10(span / 4));
  const step = unit * [1, 2, 5, 10].find((times) => unit * times * 5 >= span);
  const [first, last] = [Math.floor(low / step), Math.ceil((low + span) / step)];
  return Array.from({ length: last - first + 1 }, (_, n) => (first + n) * step);
}
