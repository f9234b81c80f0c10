// Keeps the page in step with the ledger.

import { renderActive } from "./active.js";
import { chosen } from "./address.js";
import { showChoices } from "./controls.js";
import { renderRules } from "./rules.js";
import { ask } from "./server.js";
import { renderSessions } from "./sessions.js";
import { renderSide } from "./side.js";
import { renderTimeline } from "./timeline.js";

const PAUSE_MS = 1000;
const main = document.querySelector("main");
let shown, request, timer;

async function poll() {
  clearTimeout(timer);
  request?.abort();
  const own = (request = new AbortController());
  const began = performance.now();
  const [choices, hash] = [chosen(), location.hash];
  const known = shown?.hash === hash ? shown.version : "";
  const { answer, isOver } = await ask({ ...choices, known }, own.signal);
  if (own.signal.aborted) return;
  // A slow search must not keep the machine busy.
  if (!isOver) timer = setTimeout(poll, Math.max(PAUSE_MS, 3 * Math.min(performance.now() - began, 3000)));
  main.ariaBusy = "false";
  if (!answer) return;
  if (!answer.error) shown = { hash, version: answer.version, view: answer.view ?? shown.view };
  // Held calls are not in the ledger, so they can be approved while it cannot be read.
  if (answer.held) renderActive(shown?.view.active ?? [], answer.held);
  if (!answer.error) render(shown.view, choices);
}

function render(view, choices) {
  showChoices(view.facets, choices);
  if (choices.view === "rules") return renderRules(view);
  renderSessions(view, choices);
  renderSide(view);
  renderTimeline(view, choices);
}

function follow() {
  const choices = chosen();
  for (const id of ["work", "rules"])
    document.getElementById(id).hidden = (id === "rules") !== (choices.view === "rules");
  showChoices(shown?.view.facets ?? {}, choices);
  main.ariaBusy = "true";
  poll();
}

window.addEventListener("chosen", follow);
window.addEventListener("stale", poll);
document.addEventListener("visibilitychange", () => document.hidden || poll());
follow();
