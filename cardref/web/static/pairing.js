// The QR code that makes a phone the camera, or opens the dashboard on it.
import { request } from "./api.js";
import { dialog } from "./dialog.js";
import { el, fill, labelled, select } from "./dom.js";
import { board, onBoard } from "./link.js";
import { say } from "./words.js";

export async function invite(role) {
  const { invitations } = await request("PUT", "network", { on: true });
  const code = el("div.qr");
  const show = (index) => {
    const { qr, url } = invitations[index][role];
    fill(code, el("img", { src: qr, alt: say("pair.code") }), el("details", el("summary", say("pair.link")), el("code", url)));
  };
  show(0);
  const addresses = select(invitations.map(({ address }, index) => [index, address]), 0, { onchange: () => show(addresses.value) });
  const steps = ["wifi", "scan", "warning", ...(role === "camera" ? ["allow"] : [])];
  const filming = ({ camera }) => camera.kind === "phone" && camera.condition === "live";
  const wasFilming = filming(board);
  await dialog(say(role === "camera" ? "phone.use" : "pair.dashboard"), (close, signal) => {
    if (role === "camera" && !wasFilming) onBoard((news) => filming(news) && close(), signal);
    return [
      el("div.pairing", code, el("ol", steps.map((step) => el("li", say(`pair.${step}`))))),
      invitations.length > 1 && labelled(say("pair.other"), addresses),
      el("p.quiet", say("pair.secret")),
    ];
  }, "wide");
}
