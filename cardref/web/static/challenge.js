// A move's own seconds of video, slowly and frame by frame, and what may be done about it.
import { get, sleep } from "./api.js";
import { canEdit, editMove, rule } from "./corrections.js";
import { dialog } from "./dialog.js";
import { el, fill, select } from "./dom.js";
import { keyed } from "./keys.js";
import { board } from "./link.js";
import { moveNotes } from "./moves.js";
import { language, say } from "./words.js";

const offsets = new Intl.NumberFormat(language, { signDisplay: "always", minimumFractionDigits: 2, maximumFractionDigits: 2 });

function slowMotion(frames, moment, signal) {
  const image = el("img", { alt: say("challenge.picture") });
  const slider = el("input", { type: "range", min: 0, max: frames.length - 1, value: 0, "aria-label": say("challenge.frame") });
  const offset = el("output", { id: "offset" });
  const speed = select([[0.1, "⅒×"], [0.25, "¼×"], [0.5, "½×"], [1, "1×"]], 0.25, { "aria-label": say("challenge.speed") });
  let at = 0;
  let timer = null;

  function show(index) {
    at = slider.value = Math.min(Math.max(index, 0), frames.length - 1);
    image.src = frames[at].url;
    offset.value = slider.ariaValueText = `${offsets.format(frames[at].t - moment)} s`;
  }

  function play() {
    toggle.firstChild.data = say("pause");
    const seconds = at + 1 < frames.length ? (frames[at + 1].t - frames[at].t) / speed.value : 1;
    timer = setTimeout(() => play(show((at + 1) % frames.length)), Math.min(seconds, 1) * 1000);
  }

  function stopAt(index) {
    timer = clearTimeout(timer);
    toggle.firstChild.data = say("challenge.play");
    show(index);
  }

  const toggle = keyed("P", say("pause"), () => (timer ? stopAt(at) : play()), "primary");
  const zoom = (origin) => Object.assign(image.style, { transformOrigin: origin }) && image.classList.toggle("zoomed");
  image.onclick = ({ offsetX, offsetY }) => zoom(`${offsetX}px ${offsetY}px`);
  slider.oninput = () => stopAt(slider.valueAsNumber);
  signal.addEventListener("abort", () => clearTimeout(timer));
  play(show(frames.findLastIndex((frame) => frame.t < moment - 0.7)));
  const steps = [keyed(",", say("challenge.back"), () => stopAt(at - 1)), toggle, keyed(".", say("challenge.on"), () => stopAt(at + 1))];
  return [el("figure.picture", image), slider, el("div.row.centred", steps, keyed("Z", say("challenge.zoom"), () => zoom("")), speed, offset)];
}

function rulings(move, match, close) {
  const settle = (key, verb) => keyed(key, say(`rule.${verb}`), () => rule(verb, move, match).then(close));
  return el(
    "div.row.rulings",
    canEdit(move) && keyed("E", say("edit"), () => editMove(move).then((saved) => saved && close())),
    move.verdict === "unsure" && settle("Y", "confirm"),
    (move.verdict === "foul" || move.verdict === "too-late") && settle("O", "overrule"),
    settle("X", "strike"),
  );
}

export function challenge(match, move) {
  const live = board.match?.id === match;
  return dialog(say("challenge"), (close, signal) => {
    const film = el("div.stack", { id: "film" }, el("p.waiting", say("loading")));
    // The moments after a move that was just made are still being filmed.
    sleep(live && move.t === board.moves.at(-1)?.t ? 600 : 0)
      .then(() => get(`matches/${match}/challenge`, { t: move.t }))
      .then((frames) => signal.aborted || fill(film, frames.length ? slowMotion(frames, move.t, signal) : el("p.quiet", say("challenge.none"))));
    return [el("p.lead", move.text, " ", el("b", moveNotes(move))), film, live && rulings(move, match, close)];
  }, "wide");
}
