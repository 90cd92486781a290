// What is on the screen: swapping in a fresh board, turning its slides, and writing in the scores.

const SLIDE_MS = 8000;
/** What is set smaller when it is too wide, and down to how much before it is cut short. */
const SMALLEST = {
  ".slide:not([hidden]) li bdi": 0.8,
  h1: 0.6,
  ".slide:not([hidden]) .names": 0.3,
};

let chapterBegan = Date.now();
/**
 * @typedef {{to_play: boolean, total: number, score: string}} Score
 * @type {Record<string, {note: string, players: Record<string, Score>}>} By match, then by player.
 */
let scores = {};
let shown = "";

const board = () => document.getElementById("board");

/**
 * `page` is the whole page as the server has it. A new round starts from its first slide.
 * @param {string} page
 */
export function showBoard(page) {
  if (page === shown) return;
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("board");
  // A pub's wi-fi may answer with its own log-in page.
  if (!fresh) throw new Error("That is not the screen's page.");
  if (fresh.dataset.chapter !== board().dataset.chapter) chapterBegan = Date.now();
  board().replaceWith(fresh);
  shown = page;
  showScores(scores);
  turnSlides();
}

export function clearBoard() {
  board().textContent = shown = "";
}

/** @param {typeof scores} latest */
export function showScores(latest) {
  scores = latest;
  for (const card of document.querySelectorAll(".playing[data-match]")) {
    const table = scores[card.getAttribute("data-match")];
    if (!table) continue;
    card.querySelector("[data-note]").textContent = table.note;
    for (const line of card.querySelectorAll("[data-player]")) {
      const seat = table.players[line.getAttribute("data-player")];
      if (!seat) continue;
      line.classList.toggle("to-play", seat.to_play);
      line.querySelector("[data-total]").textContent = seat.total === null ? "" : `(${seat.total})`;
      line.querySelector("[data-score]").textContent = seat.score;
    }
  }
}

// By the clock, so that a busy night's many refreshes never hold a deck at its first slide.
function turnSlides() {
  const turns = Math.floor(Math.abs(Date.now() - chapterBegan) / SLIDE_MS);
  for (const deck of document.querySelectorAll(".deck")) {
    const slides = [...deck.children];
    for (const [index, slide] of slides.entries())
      slide.toggleAttribute("hidden", index !== turns % slides.length);
  }
  for (const [selector, smallest] of Object.entries(SMALLEST)) fit(selector, smallest);
}

/** @param {string} selector @param {number} smallest */
function fit(selector, smallest) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const unfitted = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll(`${selector}:not([style])`)
  );
  const tooWide = [...unfitted]
    .filter((each) => each.scrollWidth > each.clientWidth)
    .map((each) => {
      const share = Math.max(smallest, each.clientWidth / each.scrollWidth - 0.02);
      return { each, size: (share * parseFloat(getComputedStyle(each).fontSize)) / rem };
    });
  for (const { each, size } of tooWide) each.style.fontSize = `${size}rem`;
}

setInterval(turnSlides, 500);
