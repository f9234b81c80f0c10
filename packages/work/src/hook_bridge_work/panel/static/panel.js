// Keeps the page in step with the ledger. The filters live in the URL's fragment.

import { element, patchChildren } from "./dom.js";
import { render } from "./render.js";

const STATUSES = ["active", "waiting", "complete", "failed", "denied", "closed", "stale"];
const PAUSE_MS = 1000;
const TYPING_MS = 250;
const PATIENCE_MS = 30_000;

const token = new URLSearchParams(location.search).get("token");
const search = document.querySelector("input[name=text]");
const timeline = document.getElementById("timeline");
let shown, request, timer, typing;

const currentFilters = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function setFilters(changes) {
  const all = Object.entries({ ...currentFilters(), before: "", ...changes });
  location.hash = new URLSearchParams(all.filter(([, value]) => value));
}

async function poll() {
  clearTimeout(timer);
  request?.abort();
  const own = (request = new AbortController());
  const began = performance.now();
  const [filters, hash] = [currentFilters(), location.hash];
  const known = shown?.hash === hash ? { revision: shown.revision } : {};
  const { state, notice, answer } = await ask({ ...filters, ...known }, own.signal);
  if (own.signal.aborted) return;
  // A slow search must not keep the machine busy.
  timer = setTimeout(poll, Math.max(PAUSE_MS, 3 * Math.min(performance.now() - began, 3000)));
  showConnection(state, notice);
  timeline.ariaBusy = "false";
  if (!answer) return;
  shown = { hash, revision: answer.revision, view: answer.view ?? shown.view };
  showChoices({ ...shown.view.facets, status: STATUSES }, filters);
  render(shown.view, filters);
}

async function ask(query, signal) {
  try {
    const response = await fetch(`api/view?${new URLSearchParams(query)}`, {
      headers: { Authorization: `Bearer ${token}` },
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    if (response.status === 401) {
      return { state: "Disconnected", notice: "The panel was restarted. Open the new link that it printed." };
    }
    const answer = await response.json();
    if (!response.ok) return { state: "Not updating", notice: `Not updating: ${answer.error}.` };
    return { state: answer.warning ? "Behind" : "Live", notice: answer.warning, answer };
  } catch {
    const notice = "The panel’s server does not answer, so this is the last that it sent. Trying again…";
    return { state: "Disconnected", notice };
  }
}

function showConnection(state, notice) {
  document.body.dataset.connection = state;
  for (const [id, text] of Object.entries({ connection: state, notice: notice ?? "" })) {
    const place = document.getElementById(id);
    place.hidden = !text;
    if (place.textContent !== text) place.textContent = text; // or it is read aloud each time
  }
}

function showChoices(facets, filters) {
  for (const select of document.querySelectorAll("select")) {
    const chosen = filters[select.name] ?? "";
    const options = [...new Set(["", ...facets[select.name], chosen])].map((value) =>
      element("option", { value, "data-key": value }, value || select.dataset.all),
    );
    patchChildren(select, element("div", {}, options));
    if (select.value !== chosen) select.value = chosen;
  }
}

function followFilters() {
  if (!typing) search.value = currentFilters().text ?? "";
  timeline.ariaBusy = "true";
  poll();
}

search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => {
    typing = null;
    setFilters({ text: search.value });
  }, TYPING_MS);
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("select")) return;
  const leavesSession = target.closest(".scope") ? { session: "" } : {};
  setFilters({ [target.name]: target.value, ...leavesSession });
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.id === "clear") location.hash = "";
  if (button?.dataset.skip) document.getElementById(button.dataset.skip).focus();
  if (!button?.dataset.set) return;
  setFilters(JSON.parse(button.dataset.set));
  if (!button.closest("#sessions")) {
    const title = document.getElementById("timeline-title");
    title.focus({ preventScroll: true });
    title.scrollIntoView({ block: "nearest" });
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select")) return;
  const rows = [...(target.closest("section")?.querySelectorAll(".row, summary") ?? [])];
  const at = rows.indexOf(target);
  const moves = { ArrowDown: rows[at + 1], ArrowUp: rows[at - 1], Home: rows[0], End: rows.at(-1) };
  const next = key === "/" ? search : (at >= 0 || target.matches("h2")) && moves[key];
  if (next) {
    event.preventDefault();
    next.focus();
  }
});

window.addEventListener("hashchange", followFilters);
document.addEventListener("visibilitychange", () => document.hidden || poll());
showChoices({ project: [], harness: [], role: [], work_class: [], status: [] }, currentFilters());
followFilters();
