// The methods by which a hook examines a shell call, and each simple command in the call.

import type { Command, ShellTool } from "./_generated/types.js";

declare module "./_generated/types.js" {
  interface Command {
    /**
     * Whether this is `program` with these first operands, whatever flags come between.
     * Where a word may or may not be a flag's value, the answer is true. So use `runs` to deny,
     * and `is_read_only` to allow.
     */
    runs(program: string, ...subcommand: string[]): boolean;
    /** Whether any of these flags is given: alone, in a cluster, or as `--flag=value`. */
    hasFlag(...names: string[]): boolean;
    /** The values given to any of these flags, in order. */
    flagValues(...names: string[]): string[];
    /** The command before this one in a pipe. Of `sudo cat a | wc`, that is `cat`. */
    readonly piped_from: Command | null;
  }
  interface ShellTool {
    /** Whether any of `commands` is this program and subcommand, as in `runs("git", "push")`. */
    runs(program: string, ...subcommand: string[]): boolean;
  }
}

export const commandMethods = {
  get piped_from(): Command | null {
    return pipedFrom.get(this as unknown as Command) ?? null;
  },

  runs(this: Command, program: string, ...subcommand: string[]): boolean {
    const name = this.written_name ? program.toLowerCase().replace(/\.exe$/, "") : program;
    return this.names.includes(name) && leadsWith(this, subcommand);
  },

  hasFlag(this: Command, ...names: string[]): boolean {
    if (this.flags.some((flag) => isAmong(this, flag.name, names))) return true;
    // To a program that we do not know, `-name` may be one flag and not four.
    const end = this.args.indexOf("--");
    const long = names.filter((name) => /^-[^-]./.test(name));
    const words = end < 0 ? this.args : this.args.slice(0, end);
    return words.some((word) => long.includes(word.split("=", 1)[0] ?? ""));
  },

  flagValues(this: Command, ...names: string[]): string[] {
    return this.flags.flatMap(({ name, value }) =>
      isAmong(this, name, names) && value !== null ? [value] : [],
    );
  },
};

/** On Windows, `/s` and `-Force` match in any letter case. `-f` and `-F` stay two flags. */
function isAmong({ written_name }: Command, flag: string, names: string[]): boolean {
  if (!written_name || !/^(\/|-[a-z]{2})/i.test(flag)) return names.includes(flag);
  return names.some((name) => name.toLowerCase() === flag.toLowerCase());
}

// A command is frozen before the list that holds it is whole.
const pipedFrom = new WeakMap<Command, Command | undefined>();

export function linkPipes(commands: readonly Command[]): void {
  for (const each of commands) pipedFrom.set(each, commands[each.piped_from_index ?? -1]);
}

export const shellMethods = {
  runs(this: ShellTool, program: string, ...subcommand: string[]): boolean {
    return this.commands.some((each) => each.runs(program, ...subcommand));
  },
};

/** The wire does not say which flags the analysis knows, so any flag may take the next word. */
function leadsWith({ args, flags, operands }: Command, wanted: string[]): boolean {
  if (wanted.every((word, index) => operands[index] === word)) return true;
  const bare = new Set(flags.filter((flag) => flag.value === null).map((flag) => flag.name));
  const present = new Set(operands);
  let found = 0;
  let before = "";
  for (const word of args) {
    const mayBeValue = bare.has(before) || (before[0] === "-" && bare.has(`-${before.at(-1)}`));
    if (word === wanted[found]) found += 1;
    else if (present.has(word) && !mayBeValue) break;
    before = word;
  }
  return found === wanted.length;
}
