// The methods by which a hook examines the files of a call.

import type { FileChange, Tool } from "./_generated/types.js";
import { newText } from "./edits.js";
import { Matcher } from "./globs.js";
import { isObject } from "./validate.js";

type Globs = (string | readonly string[])[];

interface Touches {
  /**
   * Whether one of `paths` matches, by gitignore's rules from the project's root.
   * A last argument such as `{ among: tool.writes }` gives other paths to test.
   */
  touches(...globs: Globs | [...Globs, { among: readonly string[] }]): boolean;
}

declare module "./_generated/types.js" {
  interface ShellTool extends Touches {}
  interface FileReadTool extends Touches {}
  interface FileWriteTool extends Touches {}
  interface SearchTool extends Touches {}
  interface WebFetchTool extends Touches {}
  interface WebSearchTool extends Touches {}
  interface McpTool extends Touches {}
  interface AgentTool extends Touches {}
  interface OtherTool extends Touches {}
  interface FileChange {
    /**
     * The whole file as this change would leave it, or null for a delete.
     * Throws BoundaryError where that cannot be known.
     */
    newText(): string | null;
  }
}

/** The methods of a call in the project whose root is `root`. */
export const toolMethods = (root: string) => ({
  touches(this: Tool, ...given: unknown[]): boolean {
    const options = isObject(given.at(-1)) ? (given.pop() as { among: unknown }) : undefined;
    const [globs, paths] = [given.flat(), [options ? options.among : this.paths].flat()];
    if (![...globs, ...paths].every((each) => typeof each === "string"))
      throw new TypeError("touches() takes globs, and then perhaps { among: paths }");
    return new Matcher(globs as string[], root).anyMatch(paths as string[]);
  },
});

export const changeMethods = {
  newText(this: FileChange): string | null {
    return newText(this);
  },
};
