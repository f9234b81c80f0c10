// Converts JSON to objects, and checks the JSON against the Contract.

import { EVENTS, TOOLS, VERDICTS } from "./_generated/contract.js";
import type { Context, Verdict } from "./_generated/types.js";
import { BoundaryError } from "./errors.js";
import { make, requireContract } from "./models.js";
import { isObject, lookUp, show, type Json } from "./validate.js";

export const MAX_BYTES = 64 * 1024 * 1024;
export const MAX_DEPTH = 128;

/** Read one JSON object. Error messages call the object `what`. */
export function parse(data: Uint8Array, what: string): Json {
  if (data.length > MAX_BYTES) {
    throw new BoundaryError(`${what} is larger than the limit of ${MAX_BYTES >> 20} MB`);
  }
  let value: unknown;
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(data);
    // Cursor can send two BOMs.
    if (/\S/.test(text)) value = JSON.parse(text.replace(/^\ufeff+/, ""));
  } catch (error) {
    const problem = (error as Error).message.replace(/\s+/g, " ");
    throw new BoundaryError(`${what} is not valid JSON: ${problem}`);
  }
  if (value === undefined) throw new BoundaryError(`${what} is empty`);
  if (!isObject(value)) throw new BoundaryError(`${what} is not a JSON object`);
  if (isDeeperThan(MAX_DEPTH, value)) {
    throw new BoundaryError(`${what} is nested deeper than the limit of ${MAX_DEPTH} levels`);
  }
  return value;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(levels - 1, item));
}

export function readContext(message: Json): Context {
  requireContract(message, "The Context");
  const event = lookUp(EVENTS, message.event);
  if (!event) {
    const known = Object.keys(EVENTS).join(", ");
    throw new BoundaryError(`the Context's \`event\` is ${show(message.event)}: use ${known}`);
  }
  const { tool } = message;
  if (isObject(tool) && typeof tool.kind === "string" && !lookUp(TOOLS, tool.kind)) {
    const other = {
      kind: "other",
      name: tool.name || tool.kind,
      arguments: tool,
      paths: tool.paths,
      reads: tool.reads,
      writes: tool.writes,
      deletes: tool.deletes,
    };
    message = { ...message, tool: other };
  }
  return make(event.context, message, `the ${message.event} Context`, true);
}

/** The JSON of a state. A Set, a Date or NaN would come back as something else, so is refused. */
export function encodeState(state: Json): string {
  return JSON.stringify(state, function (this: Json, key, value: unknown) {
    const given = this[key];
    const isPlain =
      given === null ||
      ["string", "boolean", "undefined"].includes(typeof given) ||
      Number.isFinite(given) ||
      Array.isArray(given) ||
      (isObject(given) && [Object.prototype, null].includes(Object.getPrototypeOf(given)));
    if (isPlain) return value;
    throw new BoundaryError(`\`state\` cannot be stored: ${show(key)} holds no JSON value`);
  });
}

export function readVerdict(message: Json): Verdict {
  requireContract(message, "The Verdict");
  const name = lookUp(VERDICTS, message.outcome);
  if (!name) {
    const known = Object.keys(VERDICTS).join(", ");
    throw new BoundaryError(`the Verdict's \`outcome\` is ${show(message.outcome)}: use ${known}`);
  }
  return make(name, message, "the Verdict");
}

/** Return the verdict, or throw BoundaryError if `answer` is not valid for this Context. */
export function checkVerdict(answer: unknown, ctx: Context): Verdict {
  const verdict = isObject(answer) && "outcome" in answer ? readVerdict(answer) : undefined;
  const outcomes: readonly string[] = EVENTS[ctx.event].outcomes;
  if (!verdict || !outcomes.includes(verdict.outcome)) {
    const found = verdict ? helper(verdict.outcome) : show(answer);
    const wanted = outcomes.map(helper).join(", ");
    throw new BoundaryError(`${found} is no answer to ${ctx.event}, which takes ${wanted}`);
  }
  if (verdict.isModify && ctx.event === "tool.before" && verdict.tool.kind !== ctx.tool.kind) {
    const [before, after] = [ctx.tool.kind, verdict.tool.kind];
    throw new BoundaryError(`modify() cannot turn a ${before} call into a ${after} call`);
  }
  return verdict;
}

function helper(outcome: string): string {
  return `${outcome.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())}()`;
}
