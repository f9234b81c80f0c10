// Written by `hook-bridge install`. Commit it, and do not edit it. 796f8b57c541
// It forwards OpenCode's callbacks to the runner, and does what the replies say. Only one function
// may be exported, and nothing may be imported but `node:` modules, or OpenCode skips the file.
import { spawn } from "node:child_process";

const ENTRIES = [
  {
    "event": "tool.execute.before",
    "matcher": null,
    "handler": {
      "type": "command",
      "command": "hook_bridge() { d=$PWD; until [ -e .git -o . -ef .. ]; do cd -P .. || break; done; [ -e agnos.json ] || cd \"$d\"; agnos=.; for f in .agnos/launch ~/.local/state/hook-bridge/launch; do [ -r \"${f-}\" ] && command . \"${f-}\"; done; grep -qswE \"PreToolUse|guards|rules|extends\" agnos.json || exit 0; echo '{\"throw\": \"No launcher: run hook-bridge install\"}'; }; hook_bridge --harness opencode --event tool.execute.before --script=claude-code:PreToolUse -- true",
      "timeout": 600
    },
    "failure": {
      "throw": "hook-bridge: the runner gave no answer. Tell the user to run `hook-bridge doctor`."
    }
  },
  {
    "event": "tool.execute.before",
    "matcher": null,
    "handler": {
      "type": "command",
      "command": "hook_bridge() { d=$PWD; until [ -e .git -o . -ef .. ]; do cd -P .. || break; done; [ -e agnos.json ] || cd \"$d\"; agnos=.; for f in .agnos/launch ~/.local/state/hook-bridge/launch; do [ -r \"${f-}\" ] && command . \"${f-}\"; done; grep -qswE \"PreToolUse|guards|rules|extends\" agnos.json || exit 0; echo '{\"throw\": \"No launcher: run hook-bridge install\"}'; }; hook_bridge --harness opencode --event tool.execute.before",
      "timeout": 600
    },
    "failure": {
      "throw": "hook-bridge: the runner gave no answer. Tell the user to run `hook-bridge doctor`."
    }
  },
  {
    "event": "chat.message",
    "matcher": null,
    "handler": {
      "type": "command",
      "command": "hook_bridge() { d=$PWD; until [ -e .git -o . -ef .. ]; do cd -P .. || break; done; [ -e agnos.json ] || cd \"$d\"; agnos=.; for f in .agnos/launch ~/.local/state/hook-bridge/launch; do [ -r \"${f-}\" ] && command . \"${f-}\"; done; exit 0; }; hook_bridge --harness opencode --event chat.message",
      "timeout": 600
    },
    "failure": {
      "throw": "hook-bridge: the runner gave no answer. Tell the user to run `hook-bridge doctor`."
    }
  },
  {
    "event": "tool.execute.after",
    "matcher": null,
    "handler": {
      "type": "command",
      "command": "hook_bridge() { d=$PWD; until [ -e .git -o . -ef .. ]; do cd -P .. || break; done; [ -e agnos.json ] || cd \"$d\"; agnos=.; for f in .agnos/launch ~/.local/state/hook-bridge/launch; do [ -r \"${f-}\" ] && command . \"${f-}\"; done; grep -qswE \"filter.: *true\" agnos.json || exit 0; echo No launcher: run hook-bridge install >&2; exit 2; }; hook_bridge --harness opencode --event tool.execute.after",
      "timeout": 600
    },
    "failure": {
      "toast": "hook-bridge: the runner gave no answer. Tell the user to run `hook-bridge doctor`."
    }
  },
  {
    "event": "message.part.updated",
    "matcher": null,
    "handler": {
      "type": "command",
      "command": "hook_bridge() { d=$PWD; until [ -e .git -o . -ef .. ]; do cd -P .. || break; done; [ -e agnos.json ] || cd \"$d\"; agnos=.; for f in .agnos/launch ~/.local/state/hook-bridge/launch; do [ -r \"${f-}\" ] && command . \"${f-}\"; done; grep -qswE \"filter.: *true\" agnos.json || exit 0; echo No launcher: run hook-bridge install >&2; exit 2; }; hook_bridge --harness opencode --event message.part.updated",
      "timeout": 600
    },
    "failure": {
      "toast": "hook-bridge: the runner gave no answer. Tell the user to run `hook-bridge doctor`."
    }
  }
];

/** An entry's reply, or its `failure` if there is none in time. OpenCode has no deadline. */
function run(entry, payload) {
  return new Promise((resolve) => {
    const options = { cwd: payload.directory, stdio: ["pipe", "pipe", "ignore"], detached: true };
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

// A prompt that is sent during `dispose` makes OpenCode 1.19 load the plugin once more, and both
// copies then get each event. So what we know is kept here, by folder, and the newest copy listens.
const folders = new Map();

export const HookBridge = async ({ client, directory }) => {
  if (!folders.has(directory)) {
    folders.set(directory, { sessions: new Map(), started: new Set(), background: new Set() });
  }
  const folder = folders.get(directory);
  const { sessions, background } = folder;
  const { started } = folder; // the calls that got past the hooks, and have not ended
  const copy = (folder.newest = Symbol());

  function session(id) {
    if (!sessions.has(id)) sessions.set(id, { id, parts: [] });
    return sessions.get(id);
  }

  /** A message that names no agent goes to the default one, with that agent's permissions. */
  function send(state, text, noReply) {
    const { agent, model, system, format, tools } = state.message ?? {};
    const parts = [{ type: "text", text, synthetic: true }];
    const body = { agent, model, variant: model?.variant, system, format, tools, noReply, parts };
    return client.session.prompt({ path: { id: state.id }, body });
  }

  const effects = {
    toast: (message) => {
      client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {});
    },
    say: (text, state) => send(state, text, true),
    part: (text, state) => state.parts.push(text),
    args: (args, _, output) => {
      for (const key of Object.keys(output.args)) delete output.args[key]; // it must stay this object
      Object.assign(output.args, args);
    },
    append: (text, _, output) => {
      if (Array.isArray(output.content)) output.content.push({ type: "text", text });
      else output.output += `\n\n${text}`;
    },
    prompt: (text, state) => {
      state.continued = true;
      return send(state, text, false);
    },
    throw: (reason) => {
      throw new Error(reason);
    },
  };

  async function forward(callback, state, input, output) {
    const subagent = state.isChild ? state.id : undefined;
    const payload = { callback, directory, subagent, continued: state.continued, input, output };
    for (const entry of ENTRIES.filter((each) => each.event === callback)) {
      const reply = (await run(entry, payload)) ?? {};
      for (const [name, effect] of Object.entries(effects)) {
        if (name in reply) await effect(reply[name], state, output);
      }
    }
  }

  /** OpenCode does not wait for an event's handler, so `dispose` does. */
  function later(...call) {
    const job = forward(...call).catch(() => {}).finally(() => background.delete(job));
    background.add(job);
    return job;
  }

  return {
    "tool.execute.before": async (input, output) => {
      await forward("tool.execute.before", session(input.sessionID), input, output);
      started.add(input.callID);
    },
    "tool.execute.after": (input, output) => {
      started.delete(input.callID);
      return forward("tool.execute.after", session(input.sessionID), input, output);
    },
    "chat.params": async (input) => {
      if (input.agent === input.message.agent) session(input.sessionID).message = input.message;
    },
    "experimental.session.compacting": (input, output) =>
      forward("experimental.session.compacting", session(input.sessionID), input, output),
    "chat.message": async (input, output) => {
      const state = session(input.sessionID);
      await (state.opening ??= later("session.resumed", state, input));
      if (!output.parts.every((part) => part.synthetic)) state.continued = false;
      await forward("chat.message", state, input, output);
      const { id, sessionID, messageID } = output.parts.at(-1);
      for (const [index, text] of state.parts.splice(0).entries()) {
        const ids = { id: `${id}${index}`, sessionID, messageID };
        output.parts.push({ ...ids, type: "text", text, synthetic: true });
      }
    },
    event: async (input) => {
      const { type, properties } = input.event;
      if (!properties?.sessionID || copy !== folder.newest) return;
      const state = session(properties.sessionID);
      if (type === "session.created") {
        state.isChild = Boolean(properties.info?.parentID);
        state.opening = later(state.isChild ? "subagent.created" : type, state, input);
      } else if (type === "session.status" && properties.status?.type === "busy") {
        state.busy = true;
      } else if (type === "session.error" || properties.reply === "reject") {
        state.busy = false; // an abort, an error or the user's no is not a stop for a hook to undo
      } else if (type === "session.idle" && state.busy) {
        state.busy = false;
        later(state.isChild ? "subagent.idle" : type, state, input);
      } else if (type === "message.part.updated" && properties.part?.state?.status === "error") {
        if (started.delete(properties.part.callID)) later(type, state, input);
      } else if (type === "session.compacted" || type === "permission.asked") {
        later(type, state, input);
      }
      if (type === "permission.asked" && folder.closing) {
        // `opencode run` has stopped answering these, so the turn would wait for ever.
        const path = { id: state.id, permissionID: properties.id };
        await client.postSessionIdPermissionsPermissionId({ path, body: { response: "reject" } });
      }
    },
    dispose: async () => {
      if (folder.closing) return;
      folder.closing = true;
      while (background.size) await Promise.all(background);
      for (const state of sessions.values()) {
        if (state.opening && !state.isChild) await later("dispose", state, { sessionID: state.id });
      }
      folders.delete(directory);
    },
  };
};
