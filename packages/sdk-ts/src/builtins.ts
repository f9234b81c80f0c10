// Node's own modules. An `import` of such a module also loads its lazy parts, such as streams,
// which would slow a hook on every event.

if (!process.getBuiltinModule) {
  throw new Error(`hook-bridge-sdk needs Node 20.16, 22.3 or later, not ${process.version}`);
}

export const fs: typeof import("node:fs") = process.getBuiltinModule("node:fs");
export const path: typeof import("node:path") = process.getBuiltinModule("node:path");
export const childProcess = (): typeof import("node:child_process") =>
  process.getBuiltinModule("node:child_process");
export const os = (): typeof import("node:os") => process.getBuiltinModule("node:os");
