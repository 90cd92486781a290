// Plays Threes against a bot with a client generated from the schema: npm install && npm start
// `npm start -- loose-hat` plays that preset of Three Man instead.
import createClient from "openapi-fetch";
import type { components, paths } from "./trey.js";

const baseUrl = process.env.TREY_URL ?? "http://127.0.0.1:8000";

function answer<T>({ data, error }: { data?: T; error?: components["schemas"]["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const anyone = createClient<paths>({ baseUrl });
const me = answer(await anyone.POST("/api/v1/players", { body: { name: "Ada" } }));
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${me.token}` } });

const { results: presets } = answer(await anyone.GET("/api/v1/presets"));
const preset = presets.find(({ slug }) => slug === process.argv[2]);
const wanted: components["schemas"]["NewMatch"] = preset
  ? {
      variant: "three-man",
      seats: [{ player: me.id }, { guest: "Bo" }],
      // An answer's choices are open to later values, so they are typed more loosely than a request's.
      rules: preset.rules as components["schemas"]["ThreeManRulesOverrides"],
    }
  : { variant: "threes", seats: [{ player: me.id }, { bot: "steady" }], rules: { target: 2 } };

let match: components["schemas"]["Moved"] = answer(await api.POST("/api/v1/matches", { body: wanted }));
const params = { path: { id: match.id } };

/** A legal move. A real front end asks the player here. */
function move({ seat, actions, targets, count }: components["schemas"]["Awaited"]) {
  const to = targets?.[0] ?? 0;
  switch (actions[0]) {
    case "keep": {
      const faces = [Math.min(...(match.state?.rolled ?? []))];
      return api.POST("/api/v1/matches/{id}/keep", { params, body: { faces } });
    }
    case "give":
      return api.POST("/api/v1/matches/{id}/give", { params, body: { to: [to] } });
    case "crown":
      return api.POST("/api/v1/matches/{id}/crown", { params, body: { to } });
    case "hand_out":
      return api.POST("/api/v1/matches/{id}/hand_out", { params, body: { to: Array<number>(count ?? 0).fill(to) } });
    case "react":
      return api.POST("/api/v1/matches/{id}/react", { params, body: { seat } });
    default:
      return api.POST("/api/v1/matches/{id}/roll", { params });
  }
}

while (match.status === "playing") {
  match = answer(await move(match.awaiting[0]));
  for (const event of match.events) {
    if (event.type === "rolled") console.log(`Seat ${event.seat} throws ${event.dice.join(" ")}`);
  }
}
const winner = match.seats.find((seat) => seat.place === 1);
console.log(winner ? `${winner.player?.name} wins` : `The match is ${match.status}`);
