// Runs a hook file as a program, which reads one Context and prints the Verdict.

import type { Context, Verdict } from "./_generated/types.js";
import { fs, path } from "./builtins.js";
import { BoundaryError } from "./errors.js";
import type { AnyHook } from "./hooks.js";
import { divertOutput, readInput, write } from "./stdio.js";
import { defer } from "./verdicts.js";
import { MAX_BYTES, encodeState, parse, readContext } from "./wire.js";

/** How long timers and open connections may keep the process alive after the hooks answer. */
const LINGER_MS = 100;

const given = new Set<AnyHook>();
let hasStarted = false;

/** Whether Node was started on this file, and not on a test that imports it. */
export function isMain(meta: ImportMeta): boolean {
  const { main, filename } = meta as { main?: boolean; filename?: string };
  const started = process.argv[1];
  if (main || !started || !filename) return main === true;
  return fs.existsSync(started) && fs.realpathSync(started) === fs.realpathSync(filename);
}

/**
 * Answer one Context from standard input, with those of `hooks` that handle its event.
 *
 * Prints one Verdict, or a list for the runner to add up, and ends the process. The exit code
 * is 0 for any verdict and 1 for a failure. With `--events`, prints the hooks' events instead.
 */
export function run(...hooks: AnyHook[]): void {
  if (!hooks.length || !hooks.every((each) => typeof each?.dispatch === "function")) {
    throw new TypeError("run() takes one or more hooks made with hook()");
  }
  if (hasStarted) throw new TypeError("run() has already begun: give it all hooks in one call");
  if (!given.size) start();
  for (const each of hooks) given.add(each);
}

function start(): void {
  let reply: unknown;
  let failure: string | undefined;
  const fail = (error: unknown) => {
    if (error instanceof Error && !(error instanceof BoundaryError)) write(2, `${error.stack}\n`);
    failure = summary(error);
    process.exit(1);
  };
  const finish = (code: number) => {
    if (reply !== undefined && code === 0) {
      // Node cannot take the descriptor away from the hook's children, so the reply comes last,
      // on a line of its own. That is the line that the runner reads.
      return write(1, `\n${JSON.stringify(reply)}\n`);
    }
    // The runner quotes the end of standard error, so the cause goes there.
    write(2, `hook-bridge: ${failure ?? `the hook exited (${code}) and gave no verdict`}\n`);
    process.exitCode = 1;
  };
  divertOutput();
  process.on("exit", finish).on("uncaughtException", fail).on("unhandledRejection", fail);
  // The rest of the file loads first, so a hook may use what is defined below the call.
  setImmediate(() => {
    hasStarted = true;
    answer([...given]).then((found) => {
      reply = found;
      process.off("exit", finish).on("exit", finish); // after the hook's own listeners
      setTimeout(() => process.exit(), LINGER_MS).unref();
    }, fail);
  });
}

async function answer(hooks: AnyHook[]): Promise<unknown> {
  if (process.argv.slice(2).includes("--events")) {
    return [...new Set(hooks.flatMap((each) => each.events))];
  }
  const message = parse(readInput(MAX_BYTES), "the Context");
  const ctx = readContext(message);
  const state = encodeState(ctx.state);
  const verdicts: object[] = await consult(
    hooks.filter((each) => each.events.includes(ctx.event)),
    ctx,
    (output) => readContext({ ...message, state: ctx.state, output }),
  );
  const last = verdicts.pop() ?? defer();
  verdicts.push(encodeState(ctx.state) === state ? last : { ...last, state: ctx.state });
  return verdicts.length > 1 ? verdicts : verdicts[0];
}

/** Collect each hook's verdicts, in order. The runner adds the verdicts up. */
async function consult(
  hooks: AnyHook[],
  ctx: Context,
  withOutput: (output: string) => Context,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  const errors: unknown[] = [];
  for (const each of hooks) {
    const state = encodeState(ctx.state);
    try {
      const answer = await each.verdicts(ctx);
      encodeState(ctx.state);
      // The runner has other programs judge a rewritten call, but not the one that rewrote it.
      if (answer.some((verdict) => verdict.isModify) && hooks.length > 1) {
        throw new BoundaryError(
          `modify() is refused in a file with other ${ctx.event} hooks, which could not judge ` +
            "the new call. Give that hook a file of its own.",
        );
      }
      for (const verdict of answer) {
        if (!verdict.isDefer) verdicts.push(verdict);
        if (verdict.isReplaceOutput) ctx = withOutput(verdict.text);
      }
    } catch (error) {
      errors.push(error);
      for (const key of Object.keys(ctx.state)) delete ctx.state[key];
      Object.assign(ctx.state, JSON.parse(state));
    }
  }
  // Under `"onError": "defer"`, failing as a whole would lose another hook's deny.
  if (errors.length && !verdicts.some((each) => each.isDeny)) throw errors[0];
  for (const error of errors) write(2, `hook-bridge: ${summary(error)}\n`);
  return verdicts;
}

function summary(error: unknown): string {
  if (error instanceof BoundaryError) return error.message;
  return `${path.basename(process.argv[1] ?? "the hook")} threw ${String(error).slice(0, 200)}`;
}
