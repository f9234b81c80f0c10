// The helpers that make verdicts. Each throws BoundaryError at once on bad input.

import type {
  AddContext,
  Allow,
  Ask,
  Defer,
  Deny,
  KeepGoing,
  Modify,
  ToolInput,
} from "./_generated/types.js";
import { make } from "./models.js";

/** No opinion: other hooks, and then the harness's own permission check, decide. */
export function defer(): Defer {
  return make("Defer", { outcome: "defer" }, "defer()");
}

/** Run the call and skip the user's prompt. To merely not object, use `defer()`. */
export function allow(): Allow {
  return make("Allow", { outcome: "allow" }, "allow()");
}

/** Refuse. The agent reads `reason`, so say what to do instead. */
export function deny(reason: string): Deny {
  return make("Deny", { outcome: "deny", reason }, "deny()");
}

/** Have the user approve the call. Becomes a deny where the harness cannot ask. */
export function ask(reason: string): Ask {
  return make("Ask", { outcome: "ask", reason }, "ask()");
}

/** Run `tool` in place of the agent's call, once the other hooks have judged it. */
export function modify(tool: ToolInput): Modify {
  return make("Modify", { outcome: "modify", tool }, "modify()");
}

/** Tell the model something, and decide nothing. */
export function addContext(text: string): AddContext {
  return make("AddContext", { outcome: "add_context", text }, "addContext()");
}

/** Have the agent go on, with `reason` as its next prompt. */
export function keepGoing(reason: string): KeepGoing {
  return make("KeepGoing", { outcome: "keep_going", reason }, "keepGoing()");
}
