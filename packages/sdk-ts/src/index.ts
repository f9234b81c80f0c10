// Write a hook for a coding agent once, in TypeScript or JavaScript, and test it with no harness.

// These declare methods on the generated types.
import "./command.js";
import "./files.js";

export { CONTRACT_VERSION, EVENTS } from "./_generated/contract.js";
export { PROTECTED_FILES } from "./_generated/protected_files.js";
export type * from "./_generated/types.js";
export { BoundaryError } from "./errors.js";
export { expand } from "./expansion.js";
export * from "./factories.js";
export * from "./hooks.js";
export { protectedFiles } from "./protected.js";
export { absolutePath } from "./spelling.js";
export * from "./standalone.js";
export * from "./verdicts.js";
export * as wire from "./wire.js";
