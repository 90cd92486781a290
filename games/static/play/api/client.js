// Every request goes through here: the token, idempotency keys, retries and problems.

import { session } from "./session.js";

/** The API answers any origin, so a copy of this front end can put a whole URL here. */
export const API = "/api/v1";

export const PAGE_SIZE = 200;

const RETRY_SECONDS = [0.3, 1, 2, 4];
const TIMEOUT_MS = 20_000;

/** An RFC 9457 answer. Branch on `code`, which is stable; `message` is for people. */
export class Problem extends Error {
  /** @param {Partial<Schema<"Problem">>} answer */
  constructor({ status, code, detail, errors }) {
    super(playerMessage(status, errors?.map((error) => error.detail).join(" ") || detail));
    this.status = status;
    this.code = code;
    this.errors = errors;
  }
}

/** @type {Record<number, string>} */
const IN_PLAIN_WORDS = {
  401: "This device is not signed in. Go to Matches, and sign in again.",
  403: "You cannot do that here.",
  404: "It is not there, or it belongs to a private league that you are not in.",
  412: "The match moved on just before your tap. Look again.",
  503: "The server is busy. Try again in a moment.",
};
const FOR_PROGRAMMERS =
  /\b(tokens?|headers?|slug|UUID|If-Match|Idempotency)\b|[A-Z]{3,} \/|[a-z]_[a-z]/;

/**
 * The API speaks to programmers. A player gets only the sentences that mean something to them.
 * @param {number} status
 */
function playerMessage(status, detail = "") {
  const plain = detail.split(/(?<=\.) /).filter((sentence) => !FOR_PROGRAMMERS.test(sentence));
  if ([401, 404, 412].includes(status) || !detail.startsWith(plain[0] || "\0")) {
    return IN_PLAIN_WORDS[status] ?? "That could not be done. Reload the page, and try again.";
  }
  return plain.join(" ");
}

/**
 * The server words a match's events, prompt and refusals. An export is left as it was stored.
 * @param {string} path
 */
function narrated(path) {
  if (!path.startsWith("/matches") || /narrate=|\/export$/.test(path)) return path;
  return `${path}${path.includes("?") ? "&" : "?"}narrate=true`;
}

/**
 * @template {string} P
 * @param {ApiPath<"GET", P>} path @returns {Promise<Answer<"GET", P>>}
 */
export const get = (path) => call("GET", path);

/**
 * @template {string} P
 * @param {ApiPath<"POST", P>} path @param {RequestBody<"POST", P>} [body]
 * @returns {Promise<Answer<"POST", P>>}
 */
export const post = (path, body, headers = {}) => call("POST", path, { body: body ?? {}, headers });

/**
 * Every row of a list, page after page.
 * @template {string} P
 * @param {ApiPath<"GET", P>} path @returns {Promise<ItemOf<Answer<"GET", P>>[]>}
 */
export async function getAll(path) {
  let page = await call("GET", `${path}${path.includes("?") ? "&" : "?"}limit=${PAGE_SIZE}`);
  const rows = page.results;
  while (page.next) {
    page = await getNext(page);
    rows.push(...page.results);
  }
  return rows;
}

/**
 * For an answer that the screen can do without.
 * @type {<T>(answer: Promise<T>) => Promise<T>}
 */
export const orNull = (answer) => answer.catch(/** @returns {null} */ () => null);

/**
 * Null for a 404, which is also what a private league says to an outsider.
 * @type {<T>(answer: Promise<T>) => Promise<T>}
 */
export const unlessMissing = (answer) =>
  answer.catch(
    /** @returns {null} */ (problem) => {
      if (problem.status !== 404) throw problem;
      return null;
    },
  );

/** @type {<Item>(page: Page<Item>) => Promise<Page<Item>>} */
export const getNext = ({ next }) => call("GET", next.slice(next.indexOf(API) + API.length));

/**
 * The schema gives the types of the body and the answer, from the method and the path.
 * @type {<M extends Method, P extends string>(method: M, path: ApiPath<M, P>,
 *   options?: {body?: RequestBody<M, P>, token?: string}) => Promise<Answer<M, P>>}
 */
export const request = call;

/**
 * @param {Method} method @param {string} path
 * @param {{body?: unknown, token?: string, headers?: Record<string, string>}} options
 */
async function call(method, path, options = {}) {
  const { body, token = session.player?.token } = options;
  const headers = { ...options.headers };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers["Content-Type"] = "application/json";
  // One key for all the tries, so a move whose answer was lost is not made twice.
  if (token && method === "POST") headers["Idempotency-Key"] = randomText();

  for (let tries = 0; ; tries++) {
    const { answer, problem, retryAfter } = await send(narrated(path), { method, headers }, body);
    if (!problem) return answer;
    if (problem.status === 401 && token && token === session.player?.token) session.end();
    if (!isTemporary(problem) || tries === RETRY_SECONDS.length) throw problem;
    const seconds = Math.max(retryAfter ?? 0, RETRY_SECONDS[tries]);
    await new Promise((resume) => setTimeout(resume, seconds * 1000));
  }
}

/** @param {Problem} problem */
const isTemporary = ({ status, code }) =>
  [502, 503, 504].includes(status) || ["unreachable", "request_in_progress"].includes(code);

/** @param {string} path @param {RequestInit} options @param {unknown} body */
async function send(path, options, body) {
  let response;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    response = await fetch(API + path, { ...options, body: JSON.stringify(body), signal });
    noteTime(response);
    const answer = response.status === 204 ? null : await response.json();
    if (response.ok) return { answer };
    const retryAfter = Number(response.headers.get("Retry-After")) || 0;
    return { problem: new Problem(answer), retryAfter };
  } catch {
    const detail = "The server cannot be reached. Check your connection, then try again.";
    return { problem: new Problem({ status: response?.status, code: "unreachable", detail }) };
  }
}

let clockError = 0;

/** Deadlines are by the server's clock, and a phone's can be minutes out. */
export const serverNow = () => Date.now() + clockError;

/** @param {Response} response */
function noteTime(response) {
  const error = Date.parse(response.headers.get("Date")) - Date.now();
  // The header has whole seconds, so a small difference means nothing.
  clockError = Math.abs(error) > 2000 ? error : 0;
}

/** 128 random bits in hex. (`crypto.randomUUID` is missing on plain HTTP; this is not.) */
export const randomText = () => toHex(crypto.getRandomValues(new Uint8Array(16)));

/** @param {ArrayBuffer | Uint8Array} bytes */
export const toHex = (bytes) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
