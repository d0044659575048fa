// Sends the rear camera's pictures to cardref. A picture is taken only when there is room for it, so none queues.
import { language, words } from "./phone.words.js";

const MOST_UNDER_WAY = 3; // one being compressed, one in the air and one being read
const SLOW_MS = 250; // after a picture that took this long, they go one at a time, and smaller
const PATIENCE_MS = 1500;
const LONGEST_SIDE = 1280;
const CAMERA = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } };

const [video, heading, advice, rate, button] = ["video", "h1", "#advice", "#rate", "button"].map((selector) =>
  document.querySelector(selector),
);
const canvas = document.createElement("canvas");
let filming = null; // from a start until the next stop
let sent = 0;

function show(state) {
  if (document.body.dataset.state === state) return;
  document.body.dataset.state = state;
  [heading.textContent, advice.textContent] = words[state];
  button.textContent = filming ? words.stop : words.start;
}

async function start() {
  const own = (filming = { visit: null, underWay: 0, restUntil: 0, slow: false });
  show("starting");
  await openCamera(own);
}

function stop(state) {
  release(filming);
  filming = null;
  show(state);
}

function release(own) {
  own?.stream?.getTracks().forEach((track) => track.stop());
  own?.lock?.release();
}

async function openCamera(own) {
  try {
    own.stream = await navigator.mediaDevices.getUserMedia({ video: CAMERA, audio: false });
    if (own !== filming) return release(own);
    video.srcObject = own.stream;
    own.stream.getVideoTracks()[0].onended = resume;
    await resume();
  } catch (error) {
    if (own === filming) stop(error.name === "NotAllowedError" ? "denied" : "broken");
  }
}

// A call, or a look at another app, takes the wake lock and may take the camera.
async function resume() {
  const own = filming;
  if (!own?.stream || document.hidden) return;
  if (!own.stream.active) return openCamera(own);
  video.play().catch(() => {});
  video.cancelVideoFrameCallback(own.callback);
  own.callback = video.requestVideoFrameCallback(onFrame);
  // It is refused on a low battery, and the pictures matter more.
  if (own.lock?.released !== false) own.lock = await navigator.wakeLock?.request("screen").catch(() => null);
}

async function onFrame(now, { captureTime }) {
  const own = filming;
  if (!own) return;
  own.callback = video.requestVideoFrameCallback(onFrame);
  if (own.underWay >= (own.visit && !own.slow ? MOST_UNDER_WAY : 1) || now < own.restUntil) return;
  own.underWay += 1;
  try {
    await (own.visit ? send(own, (captureTime || now) / 1000) : introduce(own));
  } catch {
    own.restUntil = performance.now() + 300;
    if (own === filming) show("offline");
  } finally {
    own.underWay -= 1;
    own.slow = performance.now() - now > SLOW_MS;
  }
}

async function post(own, path, body) {
  const answer = await fetch(path, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (own !== filming) return null;
  if (answer.ok) return answer;
  if (answer.status === 401) stop("unpaired");
  else if (answer.status === 409) stop("replaced");
  else if (answer.status === 404) own.visit = null;
  else throw new Error(answer.statusText);
  return null;
}

async function introduce(own) {
  const answer = await post(own, "api/phone");
  if (answer) own.visit = (await answer.json()).id;
}

async function send(own, t) {
  const path = `api/phone/${own.visit}?t=${t.toFixed(4)}`;
  const zoom = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * zoom));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  const jpeg = await new Promise((done) => canvas.toBlob(done, "image/jpeg", own.slow ? 0.6 : 0.8));
  if (own === filming && (await post(own, path, jpeg))) {
    sent += 1;
    show("sending");
  }
}

document.documentElement.lang = language;
document.addEventListener("visibilitychange", resume);
button.addEventListener("click", () => (filming ? stop("stopped") : start()));
setInterval(() => {
  rate.textContent = filming?.visit ? `${sent} ${words.rate}` : "";
  sent = 0;
}, 1000);
start();
