// The server's news, topic by topic, over one event stream that mends itself.

import { byId, say } from "./dom.js";

const SILENCE_MS = 10_000;
const RETRY_MS = 1_000;
const LOST = "Lost touch with Kibitzer. Reconnecting… What is shown may be out of date.";

const topics = new Map();
let stream = null;
let timer = null;

/** The last news on a topic that somebody watches. */
export const latest = (topic) => topics.get(topic)?.news;

/** Calls `show(part, news)` whenever the part of a topic that `pick` takes has changed. */
export function watch(topic, pick, show) {
  if (!topics.has(topic)) {
    topics.set(topic, { watchers: [] });
    if (stream) listen(topic);
  }
  let shown = null;
  topics.get(topic).watchers.push((news) => {
    const part = pick(news);
    const text = JSON.stringify(part);
    if (text === shown) return;
    shown = text;
    show(part, news);
  });
}

function listen(topic) {
  stream.addEventListener(topic, ({ data }) => {
    heard();
    const entry = topics.get(topic);
    entry.news = JSON.parse(data);
    for (const watcher of entry.watchers) watcher(entry.news);
  });
}

function heard() {
  say(byId("connection"), "");
  clearTimeout(timer);
  timer = setTimeout(() => retry(LOST), SILENCE_MS);
}

function hangUp() {
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

function retry(reason) {
  hangUp();
  say(byId("connection"), reason);
  timer = setTimeout(connect, RETRY_MS);
}

export function connect() {
  hangUp();
  // A browser allows six connections to one server, so a tab that nobody sees gives its own up.
  if (document.hidden) return;
  stream = new EventSource("/api/events");
  timer = setTimeout(() => retry(LOST), SILENCE_MS);
  stream.addEventListener("heartbeat", heard);
  stream.addEventListener("refused", ({ data }) => retry(JSON.parse(data).error));
  stream.addEventListener("error", () => retry(LOST));
  for (const topic of topics.keys()) listen(topic);
}

document.addEventListener("visibilitychange", connect);
