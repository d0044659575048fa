// One-key shortcuts. A button has one by its `aria-keyshortcuts`.
import { el } from "./dom.js";

export function keyed(key, label, onclick, kind = "") {
  return el(`button.${kind}`, { type: "button", onclick, "aria-keyshortcuts": key }, label, el("kbd", { "aria-hidden": "true" }, key));
}

addEventListener("keydown", (event) => {
  const typing = event.target.matches?.("select, textarea, input:not([type=range], [type=radio])");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !/^[a-z,.]$/i.test(event.key)) return;
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const target = scope.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`);
  if (!target) return;
  event.preventDefault();
  target.click();
});
