// The helpers that make verdicts. Each throws BoundaryError at once on bad input.

import type {
  AddContext,
  Allow,
  Ask,
  Defer,
  Deny,
  KeepGoing,
  Modify,
  ReplaceOutput,
  ToolInput,
} from "./_generated/types.js";
import { BoundaryError } from "./errors.js";
import { make } from "./models.js";

/** `rule` is the id by which a mode can tune a verdict. Without one, the rule is the hook. */
export interface Ruled {
  rule?: string;
}

function ruleOf(by: Ruled, helper: string): unknown {
  if (typeof by !== "string") return by?.rule; // `reasons.map(deny)` passes a number
  throw new BoundaryError(`${helper}: give the rule as { rule: "id" }`);
}

/** No opinion: other hooks, and then the harness's own permission check, decide. */
export function defer(): Defer {
  return make("Defer", { outcome: "defer" }, "defer()");
}

/** Run the call and skip the user's prompt. To merely not object, use `defer()`. */
export function allow(): Allow {
  return make("Allow", { outcome: "allow" }, "allow()");
}

/** Refuse. The agent reads `reason`, so say what to do instead. */
export function deny(reason: string, by: Ruled = {}): Deny {
  return make("Deny", { outcome: "deny", reason, rule: ruleOf(by, "deny()") }, "deny()");
}

/** Have the user approve the call. Becomes a deny where the harness cannot ask. */
export function ask(reason: string, by: Ruled = {}): Ask {
  return make("Ask", { outcome: "ask", reason, rule: ruleOf(by, "ask()") }, "ask()");
}

/** Run `tool` in place of the agent's call, once the other hooks have judged it. */
export function modify(tool: ToolInput): Modify {
  return make("Modify", { outcome: "modify", tool }, "modify()");
}

/** Give the model `text` in place of the tool's output. */
export function replaceOutput(text: string, by: Ruled = {}): ReplaceOutput {
  const what = "replaceOutput()";
  return make("ReplaceOutput", { outcome: "replace_output", text, rule: ruleOf(by, what) }, what);
}

/** Tell the model something, and decide nothing. */
export function addContext(text: string): AddContext {
  return make("AddContext", { outcome: "add_context", text }, "addContext()");
}

/** Have the agent go on, with `reason` as its next prompt. */
export function keepGoing(reason: string): KeepGoing {
  return make("KeepGoing", { outcome: "keep_going", reason }, "keepGoing()");
}
