// Modal dialogs. The browser keeps the focus inside, and closes them on Escape.
import { button, el } from "./dom.js";
import { say } from "./words.js";

// `draw(close, signal)` gives the content. Resolves to what `close` was given.
export function dialog(title, draw, kind = "") {
  const node = el(`dialog.${kind}`, { "aria-label": title, tabIndex: -1 });
  const open = new AbortController();
  let answer;
  const close = (given) => {
    answer = given;
    node.close();
  };
  const cross = el("button.plain", { type: "button", onclick: () => close(), "aria-label": say("close") }, "✕");
  document.body.append(node);
  node.append(el("header", el("h2", title), cross), el("div.stack", draw(close, open.signal)));
  node.showModal();
  node.focus(); // not the cross, where a stray Enter would close it
  addEventListener("hashchange", () => close(), { signal: open.signal });
  return new Promise((resolve) => {
    node.onclose = () => {
      open.abort();
      node.remove();
      resolve(answer);
    };
  });
}

export function confirmed(question, action) {
  return dialog(action, (close) => [
    el("p", question),
    el("div.row", button(action, () => close(true), "danger"), button(say("cancel"), () => close(false))),
  ]);
}
