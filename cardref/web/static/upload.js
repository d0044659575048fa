// Takes a video that is dropped on the page or chosen, and sends it to be refereed.
import { get, query, Refusal } from "./api.js";
import { consentSettled } from "./consent.js";
import { dialog } from "./dialog.js";
import { el } from "./dom.js";
import { matchForm } from "./match-form.js";
import { number, say } from "./words.js";

// Not by `fetch`, which does not tell how much has been sent.
function send(file, match, bar, signal) {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open("POST", query("/api/videos", { match: JSON.stringify(match), name: file.name }));
    sending.responseType = "json";
    sending.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { hidden: false, value: loaded / total });
    sending.onload = () => (sending.status === 202 ? resolve() : reject(Refusal.of(sending.response)));
    sending.onerror = () => reject(new Refusal(say("offline")));
    signal.addEventListener("abort", () => sending.abort());
    sending.send(file);
  });
}

export async function upload(file) {
  const { upload_limit: limit } = await get("jobs");
  if (!limit) throw new Refusal(say("demo"));
  if (file.size > limit) throw new Refusal(say("upload.large", { limit: number(limit / 2 ** 30) }));
  const bar = el("progress", { hidden: true, "aria-label": say("progress") });
  let submit;
  const form = await matchForm(say("upload.start"), (match) => submit(match));
  form.querySelector(".submit").prepend(bar);
  const sent = await dialog(say("upload.title", { name: file.name }), (close, signal) => {
    submit = async (match) => (await consentSettled()) && send(file, match, bar, signal).then(() => close(true));
    return form;
  }, "wide");
  if (!sent) return;
  if (location.hash === "#history") dispatchEvent(new Event("hashchange"));
  else location.hash = "history";
}

export function dropZone() {
  const input = el("input", { type: "file", accept: "video/*,.mkv" });
  input.onchange = () => input.files[0] && upload(input.files[0]).finally(() => (input.value = ""));
  return el("label.drop", el("b", say("upload")), el("span.quiet", say("upload.how")), input);
}

addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  upload(file);
});
