// An app that signs in with Trey, shows the player's inbox, and plays their turns of Threes.
// It knows only Trey's address. Run `npm install && npm start`, and open http://127.0.0.1:5173.

import * as oauth from "oauth4webapi";

// An app registers nowhere and has no secret. Its id is the name that the player is shown.
const client = { client_id: "Pocket Threes" };
const here = location.origin + location.pathname;
// Trey itself refuses plain HTTP anywhere but on loopback.
const options = { [oauth.allowInsecureRequests]: true };
const saved = sessionStorage;

async function discover() {
  const trey = new URL(saved.trey);
  const response = await oauth.discoveryRequest(trey, { ...options, algorithm: "oauth2" });
  return oauth.processDiscoveryResponse(trey, response);
}

async function signIn(address) {
  saved.trey = new URL(address).origin;
  saved.state = oauth.generateRandomState();
  saved.verifier = oauth.generateRandomCodeVerifier();
  const query = new URLSearchParams({
    ...client,
    redirect_uri: here,
    response_type: "code",
    scope: "play",
    state: saved.state,
    code_challenge: await oauth.calculatePKCECodeChallenge(saved.verifier),
    code_challenge_method: "S256",
  });
  location.assign(`${(await discover()).authorization_endpoint}?${query}`);
}

async function finishSigningIn() {
  const answer = new URL(location.href);
  history.replaceState(null, "", here);
  const server = await discover();
  const checked = oauth.validateAuthResponse(server, client, answer, saved.state);
  const response = await oauth.authorizationCodeGrantRequest(
    server,
    client,
    oauth.None(),
    checked,
    here,
    saved.verifier,
    options,
  );
  saved.token = (
    await oauth.processAuthorizationCodeResponse(server, client, response)
  ).access_token;
}

async function signOut() {
  const server = await discover();
  const response = await oauth.revocationRequest(
    server,
    client,
    oauth.None(),
    saved.token,
    options,
  );
  await oauth.processRevocationResponse(response);
  saved.clear();
}

async function api(path, body) {
  const response = await fetch(`${saved.trey}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${saved.token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  // The player has removed this app.
  if (response.status === 401) saved.clear();
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

/** Players choose their names, so text goes in as text and never as HTML. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (label, action) => element("button", { onclick: () => run(action) }, label);

/** A later release may add a kind or a game. Such an item still has its text. */
async function controlsFor({ kind, match: id, table }) {
  if (kind === "invitation") return [button("Accept", () => api(`/matches/${id}/join`, {}))];
  if (kind === "table") return [button("Sit down", () => api("/matches", { table }))];
  if (kind !== "turn") return [];
  const { game, awaiting, state } = await api(`/matches/${id}`);
  const action = game === "threes" && awaiting[0]?.actions[0];
  if (action === "roll") return [button("Roll", () => api(`/matches/${id}/roll`, {}))];
  if (action !== "keep") return [];
  const boxes = state.rolled.map(() => element("input", { type: "checkbox" }));
  const ticked = () => [...boxes.keys()].filter((position) => boxes[position].checked);
  return [
    ...boxes.map((box, position) => element("label", {}, box, state.rolled[position], " ")),
    button("Keep", () => api(`/matches/${id}/keep`, { positions: ticked() })),
  ];
}

async function showInbox() {
  const [me, { results }] = await Promise.all([api("/players/me"), api("/players/me/inbox")]);
  const row = async (item) =>
    element("li", {}, item.text, element("p", {}, ...(await controlsFor(item))));
  part("inbox").replaceChildren(...(await Promise.all(results.map(row))));
  part("heading").textContent = `${results.length ? "Waiting" : "Nothing waits"} for ${me.name}`;
}

const part = (id) => document.getElementById(id);

async function run(action) {
  const report = (error) => (part("error").textContent = error.error ?? error.message);
  part("error").textContent = "";
  await action?.().catch(report);
  if (saved.token) await showInbox().catch(report);
  part("sign-in").hidden = Boolean(saved.token);
  part("signed-in").hidden = !saved.token;
}

part("sign-in").onsubmit = (event) => {
  event.preventDefault();
  run(() => signIn(event.target.trey.value));
};
part("refresh").onclick = () => run();
part("sign-out").onclick = () => run(signOut);
run(new URLSearchParams(location.search).has("state") ? finishSigningIn : undefined);
