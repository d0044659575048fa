// The live picture, with the reason when there is none.
import { el, redraw } from "./dom.js";
import { onBoard, onPicture } from "./link.js";
import { say } from "./words.js";

export function livePicture(signal) {
  const image = el("img", { id: "picture", alt: say("picture"), hidden: true });
  const caption = el("figcaption");
  const figure = el("figure.picture", image, caption);
  let watching;

  function show(jpeg) {
    URL.revokeObjectURL(image.src);
    Object.assign(image, { src: URL.createObjectURL(jpeg), hidden: false });
  }

  // The referee draws no picture for a page that nobody sees.
  function watch() {
    watching?.abort();
    if (document.hidden || signal.aborted) return;
    watching = new AbortController();
    onPicture(show, watching.signal);
  }

  document.addEventListener("visibilitychange", watch, { signal });
  signal.addEventListener("abort", watch);
  watch();
  onBoard(({ camera: { condition, kind } }) => {
    figure.dataset.condition = condition;
    const offer = kind !== "demo" && location.hash !== "#camera";
    redraw(caption, [condition, offer], () => [
      condition !== "live" && el("p", say(`camera.${condition}`)),
      condition !== "live" && condition !== "connecting" && offer && el("a.button", { href: "#camera" }, say("camera.choose")),
    ]);
  }, signal);
  return figure;
}

// The set-up check's complaints, in plain words. In play, cards are often held at the edge.
export function complaints(signal, { inPlay = false } = {}) {
  const list = el("ul.complaints", { id: "complaints", "aria-live": "polite" });
  onBoard((board) => {
    const codes = board.complaints.map(({ code }) => code).filter((code) => !inPlay || code !== "cut-off");
    const well = !inPlay && !codes.length && board.camera.condition === "live";
    redraw(list, [codes, well], () => [
      codes.map((code) => el("li.bad", el("b", say(`check.${code}`)), " ", say(`check.${code}.advice`))),
      well && el("li.good", el("b", say("check.good")), " ", say("check.good.advice")),
    ]);
  }, signal);
  return list;
}
