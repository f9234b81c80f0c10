// Uses the standard streams by descriptor. Node's stream objects are slow to load, and lose their
// last output when the process exits.

import { fs } from "./builtins.js";

/** Standard input, up to its end or to a little over `limit` bytes. */
export function readInput(limit: number): Uint8Array {
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(1 << 16);
  for (let total = 0; total <= limit;) {
    const size = whenReady(() => fs.readSync(0, buffer));
    if (!size) break;
    chunks.push(Buffer.from(buffer.subarray(0, size)));
    total += size;
  }
  return Buffer.concat(chunks);
}

export function write(descriptor: 1 | 2, text: string): void {
  const data = Buffer.from(text);
  for (let done = 0; done < data.length;) {
    done += whenReady(() => fs.writeSync(descriptor, data, done));
  }
}

/** From here on, `console.log` and `process.stdout` go to standard error. */
export function divertOutput(): void {
  Object.defineProperty(process, "stdout", { configurable: true, get: () => process.stderr });
}

/** Retry until the pipe is ready: a pipe stops blocking once any code uses Node's stream for it. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return 0; // how Windows ends a pipe
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
