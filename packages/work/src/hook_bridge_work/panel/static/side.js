// Draws the cards beside the timeline: a session's files, the latest denials and the hooks' latency.

import { leadsTo, opens, UNFILTERED } from "./address.js";
import { element as el, show } from "./dom.js";
import { code, copyButton, count, duration, empty, folder, inProject, table } from "./format.js";
import { stepLink } from "./step.js";

const DONE = { write: "written", edit: "edited", delete: "deleted" };

export function renderSide(view) {
  renderFiles(view);
  renderDenials(view);
  renderLatency(view);
}

function renderFiles({ session, files, file_count }) {
  document.getElementById("files-card").hidden = !session;
  const row = (file) => {
    const about = [
      DONE[file.action],
      file.by_shell && "by the shell",
      file.steps > 1 && count(file.steps, "step"),
      !file.is_certain && "result unknown",
    ];
    const name = el("code.whole", {}, inProject(file.path, session.project));
    const button = el(
      "button.row",
      opens({ session: session.id, id: file.last_step }),
      name,
      el("span.meta", {}, about.filter(Boolean).join(" · ")),
    );
    return el("li", { "data-key": file.path }, button);
  };
  const paths = files.map((file) => inProject(file.path, session.project)).join("\n");
  show(
    "file-count",
    files.length < file_count ? `${files.length} of ${file_count.toLocaleString()}` : file_count || null,
  );
  show("copy-files", files.length > 0 && copyButton(paths, "list of files"));
  show("files", files.length ? files.map(row) : empty("li", "No call shows a change to a file."));
}

function renderDenials({ denials }) {
  const link = el("button.link", leadsTo({ ...UNFILTERED, status: "denied" }), "Show all in the timeline");
  const all = el("li.more", { "data-key": "all" }, link);
  show(
    "denials",
    denials.length ? [denials.map((step) => stepLink(step)), all] : empty("li", "No call has been denied."),
  );
}

function renderLatency({ latency }) {
  const hasSeveral = new Set(latency.map((each) => each.project)).size > 1;
  const row = ({ project, hook, event, runs, errors, median, p95, longest }) => {
    const failures = leadsTo({ ...UNFILTERED, hooks: "failed", text: hook });
    const name = [
      code(hook),
      el("span.said", { title: project }, event, hasSeveral && ` · ${folder(project)}`),
      errors > 0 && el("button.link.errors", failures, count(errors, "error")),
    ];
    return [
      JSON.stringify([project, hook, event]),
      name,
      runs,
      duration(median),
      el("span", { title: `Longest: ${duration(longest)}` }, duration(p95)),
    ];
  };
  show(
    "latency",
    latency.length
      ? table(["Hook", "Runs", "Median", "95th"], latency.map(row))
      : empty("p", "No hook has run yet."),
  );
}
