// Keeping the screen up to date with nobody there. It never reloads, since a reload that fails is final.

import { clearBoard, showBoard, showScores } from "./board.js";

const RETRY_MS = 2000;
const SHUT_OUT_RETRY_MS = 30000;
/** The stream speaks every ten seconds. */
const SILENCE_MS = 25000;
const BETWEEN_FETCHES_MS = 500;
/** Which night is tonight's, and which season it is, change with the clock alone. */
const REFRESH_MS = 60000;

const trouble = document.getElementById("trouble");
/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @type {EventSource} */
let stream;
let nextConnection = 0;
let stale = false;
let fetching = false;
let fetchFailed = false;
let streamFailed = false;
let shutOut = false;

function report() {
  trouble.hidden = !(shutOut || fetchFailed || streamFailed);
  trouble.textContent = shutOut
    ? "This link has stopped working. The organiser has the new one, under Sharing."
    : "Reconnecting…";
}

/** @param {number} ms */
function connectIn(ms) {
  clearTimeout(nextConnection);
  nextConnection = setTimeout(connect, ms);
}

function connect() {
  if (stream) stream.close();
  stream = new EventSource(document.body.dataset.stream);
  connectIn(SILENCE_MS);
  stream.addEventListener("open", refresh);
  stream.addEventListener("change", refresh);
  stream.addEventListener("scores", (event) => {
    connectIn(SILENCE_MS);
    showScores(JSON.parse(event.data));
    streamFailed = false;
    report();
  });
  // A browser gives up for good on some errors, such as a proxy's 502.
  stream.addEventListener("error", () => {
    stream.close();
    connectIn(shutOut ? SHUT_OUT_RETRY_MS : RETRY_MS);
    streamFailed = true;
    report();
    refresh();
  });
}

/** One fetch at a time. Changes that come meanwhile are served together by the next. */
async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  while (stale) {
    stale = false;
    fetchFailed = await fetchBoard().then(
      () => false,
      () => true,
    );
    if (fetchFailed) stale = true;
    report();
    await pause(fetchFailed ? RETRY_MS : BETWEEN_FETCHES_MS);
  }
  fetching = false;
}

async function fetchBoard() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), SILENCE_MS);
  const response = await fetch(location.href, { signal: patience.signal });
  shutOut = response.status === 404;
  if (shutOut) clearBoard();
  else showBoard(await response.text());
}

function stayAwake() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

connect();
stayAwake();
setInterval(refresh, REFRESH_MS);
addEventListener("online", connect);
document.addEventListener("visibilitychange", stayAwake);
