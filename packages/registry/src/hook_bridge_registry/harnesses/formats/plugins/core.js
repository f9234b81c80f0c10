// The first part is the same for every harness. It runs our entries, and keeps each one's deadline
// itself, because a harness may wait for a plugin for ever, or give up and let the call pass.
import { spawn } from "node:child_process";

const ENTRIES = [];

/** By event: the reply for exit code 2, by which an entry says that a filter cannot run. */
const WITHHOLDING = {};

const IS_WINDOWS = process.platform === "win32";
// Windows would look for a bare name in the project first.
const system = (program) => `${process.env.SystemRoot ?? "C:\\Windows"}\\System32\\${program}.exe`;

function startShell({ command, commandWindows }, cwd) {
  const options = { cwd, stdio: ["pipe", "pipe", "ignore"], windowsHide: true };
  if (!IS_WINDOWS) return spawn("/bin/sh", ["-c", command], { ...options, detached: true });
  if (!commandWindows) throw new Error("the entry has no command for Windows");
  const words = ["/d", "/s", "/c", `"${commandWindows}"`];
  return spawn(system("cmd"), words, { ...options, windowsVerbatimArguments: true });
}

function killWithChildren({ pid }) {
  if (!IS_WINDOWS) return process.kill(-pid, "SIGKILL");
  const options = { stdio: "ignore", windowsHide: true };
  spawn(system("taskkill"), ["/f", "/t", "/pid", String(pid)], options).on("error", () => {});
}

/** Runs an entry in `cwd`. Gives its reply, or its `failure` if no reply comes by its timeout. */
function run(entry, payload, cwd) {
  return new Promise((resolve) => {
    const input = JSON.stringify(payload);
    const child = startShell(entry.handler, cwd);
    const chunks = [];
    const timer = setTimeout(() => {
      resolve(entry.failure);
      try {
        killWithChildren(child);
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
    child.stdin.on("error", () => {}).end(input);
  }).catch(() => entry.failure);
}

/** Runs an event's entries one by one. Each sees `payload` as the last reply's effects left it. */
async function* replies(event, payload, cwd) {
  for (const entry of ENTRIES.filter((each) => each.event === event)) {
    yield (await run(entry, payload, cwd)) ?? {};
  }
}

/** For a harness that goes on using the very object that it gave us. */
function replaceInPlace(target, source) {
  for (const key of Object.keys(target)) delete target[key];
  Object.assign(target, source);
}
