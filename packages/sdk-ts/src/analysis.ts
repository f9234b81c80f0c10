// Gets derived fields, such as `paths` and `commands`, for a call that the runner did not send.
// There is one analysis, in Python, so a test sees exactly what the hook will be sent.

import { childProcess } from "./builtins.js";
import type { Json } from "./validate.js";

interface Request {
  tool: Json;
  answer?: Json;
}

const waiting: Request[] = [];

/** Returns a function that gives the Context in which the runner would send `tool`. */
export function analyseLater(tool: Json): () => Json {
  const request: Request = { tool };
  waiting.push(request);
  return () => {
    if (!request.answer) answerAll();
    return request.answer as Json;
  };
}

/** Starting Python is most of the cost, so one process serves every call made so far. */
function answerAll(): void {
  const context = { event: "tool.before", session_id: "", cwd: process.cwd() };
  const input = waiting.map(({ tool }) => `${JSON.stringify({ ...context, tool })}\n`).join("");
  const options = { input, encoding: "utf8", maxBuffer: Infinity } as const;
  const done = childProcess().spawnSync("hook-bridge", ["context"], options);
  const lines = (done.stdout ?? "").split("\n").filter(Boolean);
  if (done.status !== 0 || lines.length !== waiting.length) {
    throw new Error(
      "This call has not been through the runner, so its paths and commands come from " +
        "`hook-bridge context`, which failed. Is hook-bridge on your PATH? " +
        (done.stderr?.trim() || done.error?.message),
    );
  }
  waiting.splice(0).forEach((request, index) => (request.answer = JSON.parse(lines[index] ?? "")));
}
