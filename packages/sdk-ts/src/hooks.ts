// `hook`, which makes a Hook from a function and the events that the function handles.

import { EVENTS } from "./_generated/contract.js";
import type { Context, ContextOf, Verdict, VerdictOf } from "./_generated/types.js";
import { BoundaryError } from "./errors.js";
import { run } from "./standalone.js";
import { lookUp, show } from "./validate.js";
import { checkVerdict } from "./wire.js";

export type EventName = keyof ContextOf;

/** A function from a Context to a Verdict. Make one with `hook`. */
export interface Hook<
  E extends EventName = EventName,
  Answer = VerdictOf[E] | Promise<VerdictOf[E]>,
> {
  readonly events: readonly E[];
  /** Call the hook in this process, as a test does. An async hook gives a promise. */
  dispatch(ctx: ContextOf[E]): Answer;
  /** Answer one Context from standard input: see `run`. */
  run(): void;
}

/** Make a Hook that handles an event, or each of a list. */
export function hook<E extends EventName>(
  events: E | readonly E[],
  judge: (ctx: ContextOf[E]) => VerdictOf[E],
): Hook<E, VerdictOf[E]>;
export function hook<E extends EventName>(
  events: E | readonly E[],
  judge: (ctx: ContextOf[E]) => VerdictOf[E] | PromiseLike<VerdictOf[E]>,
): Hook<E>;
export function hook(
  handled: EventName | readonly EventName[],
  judge: (ctx: Context) => unknown,
): Hook {
  const events = Object.freeze([handled].flat());
  if (typeof judge !== "function" || !events.length) {
    throw new TypeError('hook() takes an event and a function: hook("tool.before", (ctx) => ...)');
  }
  for (const event of events) {
    if (!lookUp(EVENTS, event)) {
      throw new TypeError(
        `hook() knows no event ${show(event)}: use ${Object.keys(EVENTS).join(", ")}`,
      );
    }
  }
  const made: Hook = {
    events,
    dispatch(ctx): Verdict | Promise<Verdict> {
      if (!events.includes(ctx?.event)) {
        const name = judge.name || "the hook";
        throw new BoundaryError(`${name} handles ${events.join(", ")}, not ${ctx?.event}`);
      }
      const answer = judge(ctx);
      return typeof (answer as PromiseLike<unknown> | undefined)?.then === "function"
        ? Promise.resolve(answer).then((verdict) => checkVerdict(verdict, ctx))
        : checkVerdict(answer, ctx);
    },
    run: () => run(made),
  };
  return Object.freeze(made);
}
