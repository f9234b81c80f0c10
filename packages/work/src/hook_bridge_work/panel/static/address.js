// What the page shows is chosen in the URL's fragment, so Back, Forward and a reload all work.

/** These narrow the timeline, and Clear drops them. The project, harness and session stay. */
export const UNFILTERED = { text: "", status: "", role: "", work_class: "", rule: "", hooks: "", since: "" };
/** A place in the timeline means nothing once the timeline is another. */
const NEWEST = { older_than: "", newer_than: "", oldest: "", step: "" };

export const chosen = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** With `typed`, one search makes one entry in the history, however many pauses it has. */
export function choose(changes, { typed = false } = {}) {
  const keepsPlace = Object.keys(changes).every((key) => key === "sessions" || key === "view");
  const all = Object.entries({ ...chosen(), ...(keepsPlace ? {} : NEWEST), ...changes });
  const fragment = `${new URLSearchParams(all.filter(([, value]) => value))}`;
  if (fragment !== location.hash.slice(1)) {
    const method = typed && history.state?.typed ? "replaceState" : "pushState";
    history[method]({ typed }, "", `#${fragment}`);
  }
  window.dispatchEvent(new Event("chosen"));
}

/** The attributes of a button that makes these changes, and then takes the user to the timeline. */
export const leadsTo = (changes) => ({
  "data-choose": JSON.stringify({ view: "", ...NEWEST, ...changes }),
  "data-leads": "",
});
/** The attributes of a button that makes these changes, and keeps the focus. */
export const chooses = (changes) => ({ "data-choose": JSON.stringify(changes) });
/** The attributes of a button that opens this step in its session's timeline. */
export const opens = (step) => leadsTo({ ...UNFILTERED, session: step.session, step: step.id });

window.addEventListener("hashchange", () => window.dispatchEvent(new Event("chosen")));
