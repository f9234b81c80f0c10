// Write a hook for a coding agent once, in TypeScript or JavaScript, and test it with no harness.

import "./command.js"; // for the methods that it declares on the generated types

export { CONTRACT_VERSION, EVENTS } from "./_generated/contract.js";
export { PROTECTED_FILES } from "./_generated/protected_files.js";
export type * from "./_generated/types.js";
export { BoundaryError } from "./errors.js";
export * from "./factories.js";
export * from "./hooks.js";
export * from "./standalone.js";
export * from "./verdicts.js";
export * as wire from "./wire.js";
