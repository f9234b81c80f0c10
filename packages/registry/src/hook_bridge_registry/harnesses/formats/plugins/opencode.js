// The rest forwards the callbacks of OpenCode, or of a fork, to the runner, and does what the replies
// say. OpenCode skips a file that exports more than one function, or imports anything but `node:`.

// A prompt that is sent during `dispose` makes OpenCode 1.19 load the plugin once more, and both
// copies then get each event. So the state is kept here, by folder, and the newest copy listens.
const folders = new Map();

// `kilo run` takes no prompt once it is closing, but it does not close while a prompt is on its way.
// So we send one of our own, keep it waiting until the stop hooks are done, and then refuse it.
const NEEDS_HOLD = process.env.KILO_PID === String(process.pid) && process.argv.includes("run");
const HOLD = "hook-bridge: waiting for stop hooks ";
const OUR_HOLD = `${HOLD}${Math.random()}`; // the user's copy and the project's each send one

export const HookBridge = async ({ client, directory }) => {
  if (!folders.has(directory)) {
    const calls = { started: new Set(), errors: new Map() };
    folders.set(directory, { sessions: new Map(), background: new Set(), ...calls });
  }
  const folder = folders.get(directory);
  const { sessions, background } = folder;
  const { started } = folder; // the calls that got past the hooks, and have not ended
  const { errors } = folder; // by part: the promise of a failed call's error, as hooks leave it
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

  /** Resolves once the run is held open, which lasts until `state.release` is called. */
  function hold(state) {
    return new Promise((resolve) => {
      state.onHeld = resolve;
      state.released = new Promise((release) => (state.release = release));
      send(state, OUR_HOLD, true).then(resolve, resolve);
    });
  }

  async function releaseWhenQuiet(state) {
    while (background.size) await Promise.all(background);
    if (!state.busy) state.release();
  }

  const effects = {
    toast: (message) => {
      // It would last 5 s, too short to read a reason and type a code.
      const duration = Math.min(60_000, 5_000 + 200 * message.length);
      client.tui.showToast({ body: { message, variant: "warning", duration } }).catch(() => {});
    },
    say: (text, state) => send(state, text, true),
    part: (text, state) => state.parts.push(text),
    args: (args, _, output) => replaceInPlace(output.args, args),
    replace: (text, _, output) => {
      if (Array.isArray(output.content)) output.content = [{ type: "text", text }];
      else output.output = text;
      delete output.structuredContent;
      delete output.attachments;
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
    const { continued, message } = state;
    const model = (output?.message ?? message)?.model?.modelID;
    const payload = { callback, directory, subagent, continued, model, input, output };
    for await (const reply of replies(callback, payload, directory)) {
      if (callback === "chat.message" && reply.throw && reply.toast) {
        // OpenCode is about to put its own toast, of a server error, in the place of ours.
        setTimeout(effects.toast, 1_500, reply.toast).unref();
      }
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

  /** No callback follows a failed call. So the hooks change its error in the stored message. */
  function noteFailure(seen) {
    if (seen?.state?.status !== "error" || !started.delete(seen.callID)) return;
    const part = JSON.parse(JSON.stringify(seen));
    const { id, sessionID, messageID, state } = part;
    const original = state.error;
    const event = { type: "message.part.updated", properties: { sessionID, part } };
    const output = Object.defineProperty({}, "output", {
      get: () => state.error,
      set: (text) => (state.error = text),
    });
    const job = later(event.type, session(sessionID), { event }, output).then(async () => {
      if (state.error === original) return void errors.delete(id);
      // A resumed session reads it from the store. The client has no method for this route.
      const url = `/session/${sessionID}/message/${messageID}/part/${id}`;
      const headers = { "content-type": "application/json" };
      try {
        await client._client.patch({ url, headers, body: part });
      } catch {}
      return state.error;
    });
    errors.set(id, job);
  }

  return {
    "experimental.chat.messages.transform": async (_, { messages }) => {
      for (const part of messages.flatMap((each) => each.parts)) {
        noteFailure(part); // its event may not have reached us yet
        if (errors.has(part.id)) part.state.error = (await errors.get(part.id)) ?? part.state.error;
      }
    },
    "tool.execute.before": async (input, output) => {
      await forward("tool.execute.before", session(input.sessionID), input, output);
      started.add(input.callID);
    },
    "tool.execute.after": (input, output) => {
      started.delete(input.callID);
      return forward("tool.execute.after", session(input.sessionID), input, output);
    },
    "chat.params": async (input) => {
      if (input.agent !== input.message.agent) return;
      const state = Object.assign(session(input.sessionID), { message: input.message });
      if (NEEDS_HOLD && !state.isChild && !state.release) await hold(state);
    },
    "experimental.session.compacting": (input, output) =>
      forward("experimental.session.compacting", session(input.sessionID), input, output),
    "chat.message": async (input, output) => {
      const state = session(input.sessionID);
      const text = output.parts[0]?.synthetic && output.parts[0].text;
      if (text === OUR_HOLD) {
        state.onHeld();
        await state.released;
        throw new Error("hook-bridge: the stop hooks are done. This is no fault.");
      }
      if (text && text.startsWith(HOLD)) return;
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
      } else if (type === "message.part.updated") {
        noteFailure(properties.part);
      } else if (type === "session.compacted" || type === "permission.asked") {
        later(type, state, input);
      }
      if (type === "session.idle" && state.release) releaseWhenQuiet(state);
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
