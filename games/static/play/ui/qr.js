// A link as a QR code. The page's server works out the squares.

import { askThePage, session } from "../api/session.js";
import { h } from "./dom.js";

const MARGIN = 4;
const known = new Map();

/** Nothing until the squares have come, when it calls `redraw`. The link is always shown too. */
export function qrCode(link, label, redraw) {
  if (!known.has(link) && session.player) {
    known.set(link, null);
    askThePage("qr", { body: link }).then(
      ({ rows }) => redraw(known.set(link, rows)),
      () => known.delete(link),
    );
  }
  const rows = known.get(link);
  if (!rows) return h("div", { class: "qr" });
  const size = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index + MARGIN} ${y + MARGIN}h${length}v1h${-length}z`,
    ),
  );
  return h(
    "svg",
    { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    h("path", { d: runs.join("") }),
  );
}
