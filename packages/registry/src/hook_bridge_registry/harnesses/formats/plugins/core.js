// The first part is the same for every harness. It runs our entries, and keeps each one's deadline
// itself, because a harness may wait for a plugin for ever, or give up and let the call pass.
import { spawn } from "node:child_process";

const ENTRIES = [];

/** By event: the reply for exit code 2, by which an entry says that a filter cannot run. */
const WITHHOLDING = {};

/** Runs an entry in `cwd`. Gives its reply, or its `failure` if no reply comes by its timeout. */
function run(entry, payload, cwd) {
  return new Promise((resolve) => {
    const options = { cwd, stdio: ["pipe", "pipe", "ignore"], detached: true };
    const child = spawn("/bin/sh", ["-c", entry.handler.command], options);
    const chunks = [];
    const timer = setTimeout(() => {
      resolve(entry.failure);
      try {
        process.kill(-child.pid, "SIGKILL");
      } catch {}
    }, entry.handler.timeout * 1000);
    const finish = (code) => {
      clearTimeout(timer);
      if (code === 2 && entry.event in WITHHOLDING) return resolve(WITHHOLDING[entry.event]);
      try {
        resolve(code === 0 ? JSON.parse(Buffer.concat(chunks).toString() || "{}") : entry.failure);
      } catch {
        resolve(entry.failure);
      }
    };
    child.on("error", finish).on("close", finish);
    child.stdout.on("data", (chunk) => chunks.push(chunk));
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  }).catch(() => entry.failure);
}

/** Runs an event's entries one by one. Each sees `payload` as the last reply's effects left it. */
async function* replies(event, payload, cwd) {
  for (const entry of ENTRIES.filter((each) => each.event === event)) {
    yield (await run(entry, payload, cwd)) ?? {};
  }
}
