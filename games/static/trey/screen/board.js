// What is on the screen: swapping in a fresh board, turning its slides, and writing in the scores.

const SLIDE_MS = 8000;
/** A long name is set smaller, down to this much, before it is cut short. */
const SMALLEST = 0.8;

let chapterBegan = Date.now();
let scores = {};
let shown = "";

const board = () => document.getElementById("board");

/** `page` is the whole page as the server has it. A new round starts from its first slide. */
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

export function showScores(latest) {
  scores = latest;
  for (const card of document.querySelectorAll(".playing[data-match]")) {
    const table = scores[card.dataset.match];
    if (!table) continue;
    card.querySelector("[data-note]").textContent = table.note;
    for (const line of card.querySelectorAll("[data-player]")) {
      const seat = table.players[line.dataset.player];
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
    slides.forEach((slide, index) => (slide.hidden = index !== turns % slides.length));
  }
  const names = [...document.querySelectorAll(".slide:not([hidden]) li bdi:not([style])")];
  const room = names.map((name) => name.clientWidth / name.scrollWidth);
  names.forEach((name, index) => {
    if (room[index] < 1) name.style.fontSize = `${Math.max(SMALLEST, room[index] - 0.02)}em`;
  });
}

setInterval(turnSlides, 500);
