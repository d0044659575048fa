// Follows the board and the picture: by socket, or by asking where the browser refuses one.
import { query, sleep } from "./api.js";
import { language } from "./words.js";

// Resolves when it closes, to whether it ever opened.
function listen(path, onMessage, signal) {
  return new Promise((resolve) => {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    const close = () => socket.close();
    const timer = setTimeout(close, 3000);
    let opened = false;
    signal?.addEventListener("abort", close, { once: true });
    socket.onopen = () => {
      opened = true;
      clearTimeout(timer);
    };
    socket.onmessage = (event) => onMessage(event.data);
    socket.onclose = () => resolve(opened);
  });
}

// Safari on an iPhone takes a self-signed certificate for requests, but not for sockets.
async function follow(path, onMessage, ask, onLost, signal) {
  while (!signal?.aborted) {
    if (!(await listen(path, onMessage, signal))) {
      try {
        while (!signal?.aborted) await ask();
      } catch {
        onLost();
      }
    }
    await sleep(500);
  }
}

async function fetched(path) {
  const response = await fetch(path, { signal: AbortSignal.timeout(8000) });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

const followers = new Set();
export let board = null; // the latest; it has `offline` while the referee cannot be reached

function tell(news) {
  board = news;
  for (const follower of [...followers]) follower(board);
}

export function onBoard(follower, signal) {
  if (signal?.aborted) return;
  followers.add(follower);
  signal?.addEventListener("abort", () => followers.delete(follower));
  if (board) follower(board);
}

async function askForBoard() {
  const after = board?.offline ? null : board?.version;
  const news = await (await fetched(query("/api/board", { lang: language, after }))).json();
  if (news.version !== after) tell(news);
}

follow(`/ws/board?lang=${language}`, (text) => tell(JSON.parse(text)), askForBoard, () => board && tell({ ...board, offline: true }));

export function onPicture(show, signal) {
  const ask = async () => {
    const response = await fetched("/api/picture");
    if (response.status === 200) show(await response.blob());
    await sleep(50);
  };
  follow("/ws/picture", show, ask, () => {}, signal);
}
