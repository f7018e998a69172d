// Asking the server. Changes come back to every page as news, so most callers need no answer.

import { byId, say } from "./dom.js";

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The answer's JSON. A Blob is sent as it is, anything else as JSON. Throws a Refusal. */
export async function request(method, path, body, signal) {
  const json = body !== undefined && !(body instanceof Blob);
  const options = json ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  const response = await fetch(path, { method, signal, ...options }).catch(() => {
    throw new Refusal("Kibitzer is not answering. Is it still running on the computer?", 0);
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(answer.error ?? response.statusText, response.status);
  return answer;
}

/** Shows what went wrong where the player is looking: in the open dialog, or else above the table. */
export function complain(message) {
  const inDialog = [...document.querySelectorAll("dialog[open] .refusal")].at(-1);
  if (inDialog) say(inDialog, message);
  say(byId("refusal-text"), inDialog ? "" : message);
  byId("refusal").hidden = !message || Boolean(inDialog);
}

/** Posts a change, and shows any refusal. Resolves to whether it was taken. */
export async function tell(path, body = {}) {
  try {
    await request("POST", path, body);
    complain("");
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    complain(error.message);
    return false;
  }
}

byId("refusal-close").addEventListener("click", () => complain(""));

// A button with data-posts="PATH" needs no script of its own.
document.addEventListener("click", ({ target }) => {
  const poster = target.closest("[data-posts]");
  if (poster) tell(poster.dataset.posts);
});
