// Talks to the panel's server, and says on the page how that goes.

import { element, show } from "./dom.js";

const PATIENCE_MS = 30_000;
const TRIES = 3;
const token = new URLSearchParams(location.search).get("token");
let failures = 0;

const send = (path, options) => fetch(path, { ...options, headers: { Authorization: `Bearer ${token}` } });

/** Returns the `answer`, if there is one, and whether asking again is of any use. */
export async function ask(query, signal) {
  try {
    const response = await send(`api/view?${new URLSearchParams(query)}`, {
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    if (response.status === 401) {
      report("Disconnected", "The panel was restarted. Open the new link that it printed.");
      return { isOver: true };
    }
    const answer = await response.json();
    failures = 0;
    if (!response.ok) report("Not updating", `Not updating: ${answer.error}.`);
    else report(answer.warning ? "Behind" : "Live", answer.warning);
    return { answer };
  } catch {
    if (signal.aborted) return {};
    // A new run has another token, and mostly another port, so only a brief outage can end.
    const isOver = ++failures >= TRIES;
    const next = isOver ? "If it was restarted, open the new link that it printed." : "Trying again…";
    const again = isOver && element("button", { id: "again" }, "Try again");
    report(
      "Disconnected",
      `The panel’s server does not answer, so this is the last that it sent. ${next}`,
      again,
    );
    return { isOver };
  }
}

/** Returns why the call could not be approved, or else nothing. */
export async function approve(code) {
  try {
    // Under the page's own policy of no referrer, some browsers would send `Origin: null`.
    const options = {
      method: "POST",
      referrerPolicy: "strict-origin",
      signal: AbortSignal.timeout(PATIENCE_MS),
    };
    const response = await send(`api/approve/${encodeURIComponent(code)}`, options);
    return response.ok ? null : await response.text();
  } catch {
    return "The panel’s server does not answer.";
  }
}

function report(state, notice, button) {
  document.body.dataset.connection = state;
  show("connection", state);
  show("notice", notice, button);
  document.getElementById("notice").hidden = !notice;
}
