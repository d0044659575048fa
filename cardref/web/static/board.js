// Shows each board and picture that the referee pushes.
import { byId, element } from "./dom.js";
import { offerSetup } from "./setup.js";
import { announce } from "./voice.js";

const LABELS = { legal: "✓", foul: "Foul", "too-late": "Too late", unsure: "Unsure" };

function listen(path, onMessage, onClose) {
  const socket = new WebSocket(`ws://${location.host}${path}`);
  socket.onmessage = (event) => onMessage(event.data);
  socket.onclose = () => {
    onClose?.();
    setTimeout(() => listen(path, onMessage, onClose), 1000);
  };
}

function showNotice(text) {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
}

function card(name) {
  const colour = !name ? "empty" : /[♥♦]/.test(name) ? "red" : "";
  return element("div", { className: `card ${colour}` }, name ?? "");
}

function player({ name, left, score }) {
  return element(
    "div", { className: "player" },
    element("span", { className: "name" }, name),
    element("span", { className: "left" }, element("b", {}, String(left)), " left"),
    element("meter", { max: 20, value: left, ariaHidden: "true" }),
    element("span", { className: "score" }, `Score ${score}`),
  );
}

function move({ t, verdict, text, taken_back }) {
  const clock = `${Math.floor(t / 60)}:${String(Math.floor(t % 60)).padStart(2, "0")}`;
  return element(
    "li", { className: verdict },
    element("time", {}, clock),
    element("span", {}, taken_back ? `${text} Taken back.` : text),
    element("b", {}, LABELS[verdict]),
  );
}

function show(board) {
  const { headline } = board;
  byId("verdict").dataset.kind = headline.kind;
  for (const part of ["title", "text", "advice"]) {
    // A screen reader would repeat a verdict that is written again.
    if (byId(part).textContent !== headline[part]) byId(part).textContent = headline[part];
  }
  byId("source").textContent = board.source;
  showNotice(board.notice);
  byId("state").hidden = !board.status;
  byId("tops").replaceChildren(...board.tops.map(card));
  byId("players").replaceChildren(...board.players.map(player));
  byId("moves").replaceChildren(...board.moves.map(move).reverse());
  offerSetup(board);
  announce(headline);
}

listen("/ws/board", (data) => show(JSON.parse(data)), () => showNotice("The referee is not running."));
listen("/ws/picture", (jpeg) => {
  const picture = byId("picture");
  URL.revokeObjectURL(picture.src);
  picture.src = URL.createObjectURL(jpeg);
});
