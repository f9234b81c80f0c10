// Answers the pointer and the keyboard.

import { approvePressed } from "./active.js";
import { choose, chosen, UNFILTERED } from "./address.js";
import { element, patchChildren, toast } from "./dom.js";
import { statusName } from "./format.js";
import { goToTimeline } from "./timeline.js";

const TYPING_MS = 250;
const search = document.querySelector("input[name=text]");
let typing;

/** Make the fields show what is chosen. `facets` has the options of those that the ledger fills. */
export function showChoices(facets, choices) {
  if (!typing && search.value.trim() !== (choices.text ?? "")) search.value = choices.text ?? "";
  for (const select of document.querySelectorAll("select")) {
    const value = choices[select.name] ?? "";
    const own = [...select.options].filter((each) => !each.dataset.key).map((each) => each.cloneNode(true));
    const others = [...new Set([...(facets[select.name] ?? []), value])]
      .filter((each) => own.every((option) => option.value !== each))
      .map((each) =>
        element(
          "option",
          { value: each, "data-key": each },
          select.name === "status" ? statusName(each) : each,
        ),
      );
    patchChildren(select, element("div", {}, own, others));
    if (select.value !== value) select.value = value;
    select.classList.toggle("set", Boolean(value));
  }
  for (const tab of document.querySelectorAll("[data-view]")) {
    tab.ariaCurrent = (tab.dataset.view === "rules") === (choices.view === "rules") ? "page" : null;
  }
}

function stopTyping() {
  clearTimeout(typing);
  typing = null;
}

const copy = (text) =>
  navigator.clipboard.writeText(text).then(
    () => toast("Copied."),
    () => toast("The browser would not copy it."),
  );

search.addEventListener("input", () => {
  stopTyping();
  typing = setTimeout(() => {
    stopTyping();
    choose({ text: search.value.trim() }, { typed: true });
  }, TYPING_MS);
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("select")) return;
  const leavesSession = target.closest(".scope") ? { session: "", sessions: "" } : {};
  choose({ [target.name]: target.value, ...leavesSession });
});

document.addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest("button");
  if (!button) return;
  const { dataset } = button;
  if (button.id === "again") window.dispatchEvent(new Event("stale"));
  if (button.id === "clear") {
    stopTyping();
    choose(UNFILTERED);
  }
  if ("view" in dataset) choose({ view: dataset.view });
  if (dataset.copy) copy(JSON.parse(dataset.copy));
  if (dataset.approve) approvePressed(button, { byPointer: clicks > 0 });
  if (dataset.skip) document.getElementById(dataset.skip).focus();
  if ("leads" in dataset) goToTimeline();
  if (dataset.choose) choose(JSON.parse(dataset.choose));
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select")) return;
  const rows = [...(target.closest("section")?.querySelectorAll(".row, summary, th button") ?? [])];
  const at = rows.indexOf(target);
  const moves = { ArrowDown: rows[at + 1], ArrowUp: rows[at - 1], Home: rows[0], End: rows.at(-1) };
  const next = key === "/" ? search : (at >= 0 || target.matches("h2")) && moves[key];
  if (!next) return;
  event.preventDefault();
  if (key === "/" && chosen().view) choose({ view: "" });
  next.focus();
});
