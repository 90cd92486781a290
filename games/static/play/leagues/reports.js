// Results that members have reported: how each stands, and confirming or rejecting one.

import { post, serverNow } from "../api/client.js";
import { session } from "../api/session.js";
import { button, card, confirmed } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { labelsOf, ordinal } from "../ui/words.js";
import { keepsScore } from "./membership.js";

const REJECTED_SHOWN_MS = 7 * 86_400_000;

/** @param {string} time @param {string} timeZone */
const dayOf = (time, timeZone) =>
  new Date(time).toLocaleDateString(undefined, { dateStyle: "medium", timeZone });

/** @param {MemberReport} report */
const isOurs = ({ results }) => results.some(({ player }) => player.id === session.player?.id);

/**
 * Someone else may have decided it first, so `after` is called either way, with null if it failed.
 * @param {string} id @param {"confirm" | "reject"} how
 * @param {(report: MemberReport) => unknown} after
 */
const decide = (id, how, after) => async () => {
  /** @type {MemberReport} */
  let report = null;
  try {
    report = await post(`/reports/${id}/${how}`);
  } finally {
    await after(report);
  }
};

/** @param {string} id @param {(report: MemberReport) => unknown} after */
export function confirmOrReject(id, after) {
  const question = "Reject this result? It will not count, and the organiser will see that.";
  // When one report goes, the next one's buttons take its place.
  return h(
    "div",
    { class: "row", "data-moment": id },
    button("Confirm", decide(id, "confirm", after), { class: "primary" }),
    button("Reject", confirmed(question, decide(id, "reject", after))),
  );
}

/**
 * Whom a report waits for, or why it was rejected.
 * @param {MemberReport} report
 */
export function stateOf(report) {
  const names = labelsOf(report.results).set(session.player.id, "you");
  if (report.status === "rejected") {
    if (report.note) return `Not counted. ${report.note}`;
    const how = report.decided_by === report.sender ? "Taken back" : "Rejected";
    return `${how} by ${names.get(report.decided_by) ?? "the league"}.`;
  }
  const able = report.results
    .filter(({ player }) => player.kind === "account" && report.confirmers.includes(player.id))
    .map(({ player }) => names.get(player.id));
  const who = able.includes("you") ? "you" : able.join(" or ") || "the organiser";
  return `Reported by ${names.get(report.sender)}, and waiting for ${who} to confirm.`;
}

/**
 * The player's own that wait or were lately rejected, and for a scorekeeper all that wait.
 * @param {LeagueSummary} league @param {MemberReport[]} reports @param {Action} reload
 */
export function reportsCard(league, reports, reload) {
  /** @param {MemberReport} report */
  const isNews = (report) =>
    report.status === "pending" ||
    (isOurs(report) &&
      report.decided_by !== report.sender &&
      serverNow() - Date.parse(report.decided_at) < REJECTED_SHOWN_MS);
  const items = reports.filter(isNews).map((report) => reportItem(league, report, reload));
  return items.length > 0 && card("Reported results", h("ul", { class: "list" }, items));
}

/** @param {LeagueSummary} league @param {MemberReport} report @param {Action} reload */
function reportItem(league, report, reload) {
  const [me, names] = [session.player.id, labelsOf(report.results)];
  /** @param {Schema<"ReportedPlace">} seat */
  const placed = ({ player, place, total }) =>
    `${ordinal(place)} ${names.get(player.id)}${total === null ? "" : ` (${total})`}`;
  const order = report.results.toSorted((a, b) => a.place - b.place).map(placed);
  const mayDecide = isOurs(report) ? report.confirmers.includes(me) : keepsScore(league);
  const takeBack = button("Take it back", decide(report.id, "reject", reload));
  return h(
    "li",
    { key: report.id },
    h(
      "div",
      { class: "line" },
      h(
        "span",
        { class: "what" },
        h("strong", {}, order.join(", ")),
        h("small", {}, dayOf(report.played_at, league.time_zone), !report.ranked && ", a friendly"),
        h("small", {}, stateOf(report), report.status === "pending" && ` ${report.note}`),
      ),
    ),
    report.status === "pending" &&
      (mayDecide
        ? confirmOrReject(report.id, reload)
        : report.sender === me && h("div", { class: "row", "data-moment": report.id }, takeBack)),
  );
}
