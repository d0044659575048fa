// Requests to the referee. A refusal that nobody catches is shown in a toast.
import { byId } from "./dom.js";
import { known, say } from "./words.js";

export class Refusal extends Error {
  static of(body) {
    const detail = Array.isArray(body?.detail) ? body.detail[0].msg : (body?.detail ?? "");
    return new Refusal(known(`refusal.${detail}`) ? say(`refusal.${detail}`) : `${say("refused")} ${detail}`);
  }
}

export function query(path, parameters) {
  return `${path}?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value || value === 0))}`;
}

export async function request(method, path, body) {
  const options = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Refusal(say("offline"));
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw Refusal.of(answer);
  return answer;
}

export const get = (path, parameters = {}) => request("GET", query(path, parameters));

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let timer;

export function toast(text) {
  const node = Object.assign(byId("toast"), { textContent: text, hidden: false });
  // Opened afresh, it lies above any dialog.
  node.togglePopover?.(false);
  node.togglePopover?.(true);
  clearTimeout(timer);
  timer = setTimeout(() => (node.hidden = true), 2000 + 60 * text.length);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});
