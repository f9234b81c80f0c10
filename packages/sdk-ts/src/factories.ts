// A function to make each kind of tool and each event's Context, for tests and for `modify()`.

import { EVENTS, TOOLS } from "./_generated/contract.js";
import type { ContextOf, ShellTool, Tool, ToolInput } from "./_generated/types.js";
import { make } from "./models.js";
import type { Json } from "./validate.js";

/** Any other field of that event's Context. `cwd` defaults to `/project`. */
export type Fields<E extends keyof ContextOf> = Partial<Omit<ContextOf[E], "event" | "tool">>;

function tool<K extends Tool["kind"]>(kind: K, fields: Json): Extract<Tool, { kind: K }> {
  return make(TOOLS[kind], { ...fields, kind }, TOOLS[kind]);
}

function context<E extends keyof ContextOf>(event: E, fields: Json): ContextOf[E] {
  const name = EVENTS[event].context;
  return make(name, { session_id: "test", cwd: "/project", ...fields, event }, name);
}

export const shell = (command: string, fields?: Partial<Pick<ShellTool, "cwd" | "dialect">>) =>
  tool("shell", { ...fields, command });

export const fileRead = (path: string) => tool("file_read", { path });

/** Make a change to one file. `content` replaces the text `old`, or else the whole file. */
export function fileWrite(
  path: string,
  content = "",
  how: { old?: string; move_to?: string; delete?: boolean } = {},
) {
  const change: Json = { action: "edit", path, move_to: how.move_to };
  if (how.delete) change.action = "delete";
  else if (how.old !== undefined) change.edits = [{ old: how.old, new: content }];
  else if (how.move_to === undefined) Object.assign(change, { action: "write", content });
  return tool("file_write", { changes: [change] });
}

export const search = (pattern?: string, fields?: { path?: string; glob?: string }) =>
  tool("search", { ...fields, pattern });

export const webFetch = (url: string) => tool("web_fetch", { url });

export const webSearch = (query: string) => tool("web_search", { query });

export const mcp = (server: string, name: string, args?: Json) =>
  tool("mcp", { server, tool: name, arguments: args });

export const agent = (prompt: string, fields?: { agent_type?: string }) =>
  tool("agent", { ...fields, prompt });

export const other = (name: string, args?: Json) => tool("other", { name, arguments: args });

export const toolBefore = (tool: ToolInput, fields?: Fields<"tool.before">) =>
  context("tool.before", { ...fields, tool });

export const permissionRequest = (tool: ToolInput, fields?: Fields<"permission.request">) =>
  context("permission.request", { ...fields, tool });

export const promptSubmit = (prompt: string, fields?: Fields<"prompt.submit">) =>
  context("prompt.submit", { prompt, ...fields });

export const toolAfter = (tool: ToolInput, output?: string, fields?: Fields<"tool.after">) =>
  context("tool.after", { output, ...fields, tool });

export const stop = (last_message?: string, fields?: Fields<"stop">) =>
  context("stop", { last_message, ...fields });

export const subagentStop = (last_message?: string, fields?: Fields<"subagent.stop">) =>
  context("subagent.stop", { last_message, ...fields });

export const sessionStart = (source?: string, fields?: Fields<"session.start">) =>
  context("session.start", { source, ...fields });

export const subagentStart = (fields?: Fields<"subagent.start">) =>
  context("subagent.start", { ...fields });

export const sessionEnd = (reason?: string, fields?: Fields<"session.end">) =>
  context("session.end", { reason, ...fields });

export const compactBefore = (trigger?: string, fields?: Fields<"compact.before">) =>
  context("compact.before", { trigger, ...fields });

export const compactAfter = (trigger?: string, fields?: Fields<"compact.after">) =>
  context("compact.after", { trigger, ...fields });

export const notification = (message?: string, fields?: Fields<"notification">) =>
  context("notification", { message, ...fields });
