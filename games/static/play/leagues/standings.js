// A league's table, with the figures rounded as on its public page.

import { aside, playersGrid } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { labelsOf } from "../ui/names.js";
import { count, decimal } from "../ui/words.js";

export const points = (number) => Number(number.toPrecision(10));

export const ranked = (rank, name, flags = {}) =>
  h(
    "span",
    { class: classes("ranked", flags) },
    h("span", { class: "rank" }, rank),
    h("bdi", {}, name),
  );

export function standingsGrid(standings, season) {
  if (!standings.length) return aside("No ranked match yet.");
  const labels = labelsOf(standings);
  const row = ({ rank, player, qualified, ...figures }) => [
    ranked(rank, `${labels.get(player.id)}${qualified ? "" : " *"}`, { short: !qualified }),
    points(figures.points),
    figures.wins,
    figures.matches,
    decimal(figures.rating),
  ];
  const minimum = count(season?.minimum_matches, "match", "matches");
  return [
    playersGrid("Standings", ["Points", "Won", "Played", "Rating"], standings.map(row)),
    standings.some(({ qualified }) => !qualified) &&
      aside(`* Fewer than ${minimum} so far, this season’s minimum, and so below all who have it.`),
  ];
}
