// The progress of slow work: uploads being refereed, videos being made, a deck being learnt.
import { get, request } from "./api.js";
import { button, el, redraw } from "./dom.js";
import { say } from "./words.js";

const busy = ({ state }) => state === "waiting" || state === "running";

function row(job, refresh) {
  const done = job.state === "done";
  return el(
    `li.job.${job.state}`,
    { "data-job": job.id },
    el("p", el("b", say(`job.${job.kind}.${done ? "done" : job.state === "failed" ? "failed" : "busy"}`, job)), " ", job.message),
    busy(job) && el("progress", { "aria-label": say("progress") }),
    done && job.matches.map((id) => el("a.button.primary", { href: `#match/${id}` }, say("review"))),
    done && job.kind === "export" && el("a.button.primary", { href: `/api/jobs/${job.id}/file`, download: "" }, say("download")),
    button(say(busy(job) ? "cancel" : "close"), () => request("DELETE", `jobs/${job.id}`).then(refresh)),
  );
}

// Call `refresh` after starting one. `onDone` is called when the last has finished.
export function jobList(kinds, signal, onDone = () => {}) {
  const node = el("ul.jobs", { "aria-live": "polite" });
  let timer;
  let wasBusy = false;

  async function refresh() {
    const jobs = (await get("jobs")).jobs.filter((job) => kinds.includes(job.kind));
    redraw(node, jobs.map(({ id, state }) => [id, state]), () => jobs.map((job) => row(job, refresh)));
    for (const { id, share } of jobs) {
      const bar = node.querySelector(`[data-job="${id}"] progress`);
      if (bar && share !== null) bar.value = share;
    }
    clearTimeout(timer);
    if (signal.aborted) return;
    if (jobs.some(busy)) timer = setTimeout(refresh, 400);
    else if (wasBusy) onDone();
    wasBusy = jobs.some(busy);
  }

  refresh();
  return { node, refresh };
}
