// A match's video, with a timeline of its verdicts.
import { el, redraw } from "./dom.js";
import { moveNotes, SIGNS } from "./moves.js";
import { clock, say } from "./words.js";

const RUN_UP_S = 1.5;

// Gives the player, and a function that plays it from just before a move.
export function replay(parts, moves, onMove) {
  const video = el("video", { controls: true, playsInline: true, muted: true, preload: "auto" });
  const caption = el("p.caption", { id: "caption" });
  const cursor = el("span.cursor");
  const length = Math.max(parts.at(-1).end, moves.at(-1)?.t ?? 0);
  const placed = (node, t) => Object.assign(node.style, { left: `${(100 * t) / length}%` }) && node;
  let part;

  function load(wanted, t = wanted.start) {
    if (wanted !== part) video.src = (part = wanted).url;
    // Turning the picture back would mirror the browser's controls too, so a tap plays and pauses instead.
    video.classList.toggle("mirrored", part.mirrored);
    video.controls = !part.mirrored;
    video.currentTime = Math.max(0, t - part.start);
  }

  function seek({ t }) {
    load(parts.find((each) => each.end > t) ?? parts.at(-1), t - RUN_UP_S);
    video.play().catch(() => {}); // it was paused again first
  }

  function tick() {
    const t = part.start + video.currentTime;
    const move = moves.findLast((each) => each.t <= t);
    placed(cursor, t);
    caption.dataset.kind = move?.verdict ?? "waiting";
    redraw(caption, move ?? null, () => move && [el("span.sign", SIGNS[move.verdict]), el("span", move.text, " ", el("b", moveNotes(move)))]);
    onMove(move);
  }

  video.ontimeupdate = tick;
  video.onclick = () => video.controls || (video.paused ? video.play() : video.pause());
  video.onended = () => {
    const next = parts[parts.indexOf(part) + 1];
    if (next) seek({ t: next.start + RUN_UP_S });
  };
  load(parts[0]);

  // The list of moves beside it does the same by keyboard.
  const mark = (move) => {
    const label = `${clock(move.t)} ${move.text}`;
    const properties = { type: "button", tabIndex: -1, title: label, "aria-label": label, onclick: () => seek(move) };
    return placed(el(`button.${move.verdict}`, properties, move.verdict !== "legal" && SIGNS[move.verdict]), move.t);
  };
  const timeline = el("div.timeline", { id: "timeline", role: "group", "aria-label": say("timeline") }, moves.map(mark), cursor);
  return { node: el("div.stack", el("figure.picture", video), timeline, caption), seek };
}
