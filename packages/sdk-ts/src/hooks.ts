// `hook`, which makes a Hook from a function and the events that the function handles.

import { EVENTS } from "./_generated/contract.js";
import type { Context, ContextOf, Verdict, VerdictOf } from "./_generated/types.js";
import { BoundaryError } from "./errors.js";
import { run } from "./standalone.js";
import { lookUp, show } from "./validate.js";
import { checkVerdict } from "./wire.js";

export type EventName = keyof ContextOf;

/** What a hook may return: a verdict of its event, or a list of them. */
export type AnswerOf<E extends EventName> = VerdictOf[E] | readonly VerdictOf[E][];

/** A function from a Context to a Verdict, or to a list of them. Make one with `hook`. */
export interface Hook<
  E extends EventName = EventName,
  Answer = VerdictOf[E] | Promise<VerdictOf[E]>,
> {
  readonly events: readonly E[];
  /** Call the hook in this process, as a test does. An async hook gives a promise. */
  dispatch(ctx: ContextOf[E]): Answer;
  /** As `dispatch`, but always a list, whether the hook returns one verdict or several. */
  verdicts(ctx: ContextOf[E]): Listed<Answer, VerdictOf[E][]>;
  /** Answer one Context from standard input: see `run`. */
  run(): void;
}

type Listed<Answer, List> = Answer extends Promise<unknown> ? Promise<List> : List;

/** A hook of any events, whatever it returns. */
export type AnyHook = Hook<EventName, AnswerOf<EventName> | Promise<AnswerOf<EventName>>>;

/** Make a Hook that handles an event, or each of a list. */
export function hook<E extends EventName>(
  events: E | readonly E[],
  judge: (ctx: ContextOf[E]) => VerdictOf[E],
): Hook<E, VerdictOf[E]>;
export function hook<E extends EventName>(
  events: E | readonly E[],
  judge: (ctx: ContextOf[E]) => VerdictOf[E] | PromiseLike<VerdictOf[E]>,
): Hook<E>;
export function hook<E extends EventName>(
  events: E | readonly E[],
  judge: (ctx: ContextOf[E]) => readonly VerdictOf[E][],
): Hook<E, VerdictOf[E][]>;
export function hook<E extends EventName>(
  events: E | readonly E[],
  judge: (ctx: ContextOf[E]) => AnswerOf<E>,
): Hook<E, AnswerOf<E>>;
export function hook<E extends EventName>(
  events: E | readonly E[],
  judge: (ctx: ContextOf[E]) => AnswerOf<E> | PromiseLike<AnswerOf<E>>,
): Hook<E, AnswerOf<E> | Promise<AnswerOf<E>>>;
export function hook(
  handled: EventName | readonly EventName[],
  judge: (ctx: Context) => unknown,
): AnyHook {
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
  const made: AnyHook = {
    events,
    dispatch(ctx) {
      if (!events.includes(ctx?.event)) {
        const name = judge.name || "the hook";
        throw new BoundaryError(`${name} handles ${events.join(", ")}, not ${ctx?.event}`);
      }
      const check = (verdict: unknown) => checkVerdict(verdict, ctx);
      return whenReady(judge(ctx), (answer) =>
        Array.isArray(answer) ? Array.from(answer, check) : check(answer),
      );
    },
    verdicts: (ctx) => whenReady(made.dispatch(ctx), (answer) => [answer].flat() as Verdict[]),
    run: () => run(made),
  };
  return Object.freeze(made);
}

/** Call `next` at once, or when an async hook has answered. */
function whenReady<T>(answer: unknown, next: (answer: unknown) => T): T | Promise<T> {
  const isAsync = typeof (answer as PromiseLike<unknown> | undefined)?.then === "function";
  return isAsync ? Promise.resolve(answer).then(next) : next(answer);
}
