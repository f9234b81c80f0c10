// The rest forwards pi's events to the runner, and does what the replies say. pi does not start if
// this file fails to load, so nothing here runs before an event does.

const note = (content) => ({ customType: "hook-bridge", content, display: false });

/** Gives what the replies to an event say, with a list of values for each key. */
async function forward(event, ctx, more = {}) {
  const session = ctx.sessionManager;
  const payload = { ...event, cwd: ctx.cwd, sessionId: session.getSessionId(), ...more };
  Object.assign(payload, { sessionFile: session.getSessionFile(), model: ctx.model?.id });
  const said = { block: [], ask: [], context: [], continue: [], replace: [] };
  for await (const reply of replies(event.type, payload, ctx.cwd)) {
    if (reply.notify) tell(ctx, reply.notify);
    if (reply.input) replaceInPlace(event.input, reply.input);
    if ("replace" in reply) {
      payload.content = [{ type: "text", text: reply.replace }];
      delete payload.structuredContent;
    }
    for (const key in said) if (key in reply) said[key].push(reply[key]);
    if (said.block.length) break;
  }
  return said;
}

function tell(ctx, text) {
  if (ctx.hasUI) ctx.ui.notify(text, "warning");
  else console.error(text);
}

/** The reason to refuse a call on which hooks ask, or nothing if the user lets it run. */
async function refusal(event, ctx, reasons) {
  const why = reasons.join("\n");
  if (!ctx.hasUI) {
    return `${why}\nThis needs the user's approval, and nobody can be asked in this run. Do not work around it: tell the user.`;
  }
  // As JSON, the agent's text can hold no control character that would redraw the dialog.
  const call = JSON.stringify(event.input);
  const shown = call.length > 2000 ? `${call.slice(0, 2000)}... (${call.length} characters)` : call;
  const isApproved = await ctx.ui.confirm(`Run ${event.toolName}?`, `${shown}\n\n${why}`);
  return isApproved ? undefined : `${why}\nThe user refused this call.`;
}

export default function (pi) {
  const waiting = []; // context for the next prompt
  let continued = false;
  const steer = (text) => pi.sendMessage(note(text), { deliverAs: "steer" });

  pi.on("session_start", async (event, ctx) => {
    // pi calls it a startup with `--continue` too.
    const isResumed = ctx.sessionManager.getBranch().some((each) => each.type === "message");
    const reason = event.reason === "startup" && isResumed ? "resume" : event.reason;
    waiting.push(...(await forward(event, ctx, { reason })).context);
  });

  pi.on("input", async (event, ctx) => {
    const { block, context } = await forward(event, ctx, { images: undefined });
    if (block.length) return { action: "handled" };
    continued = false;
    if (event.streamingBehavior) context.forEach(steer);
    else waiting.push(...context);
  });

  pi.on("before_agent_start", () => {
    if (waiting.length) return { message: note(waiting.splice(0).join("\n\n")) };
  });

  pi.on("tool_call", async (event, ctx) => {
    const { block, ask, context } = await forward(event, ctx);
    context.forEach(steer);
    const reason = block[0] ?? (ask.length ? await refusal(event, ctx, ask) : undefined);
    if (reason !== undefined) return { block: true, reason };
  });

  pi.on("tool_result", async (event, ctx) => {
    const { replace, context } = await forward(event, ctx);
    context.forEach(steer);
    if (replace.length) return { content: [{ type: "text", text: replace.at(-1) }], details: {} };
  });

  pi.on("agent_before_settle", async (event, ctx) => {
    const { type, outcome } = event;
    const reasons = (await forward({ type, outcome }, ctx, { continued })).continue;
    if (!reasons.length) return;
    continued = true;
    const entry = { type: "custom_message", ...note(reasons.join("\n\n")), display: true };
    return { continue: true, entries: [...event.entries, entry] };
  });

  pi.on("session_before_compact", async ({ type, reason, customInstructions }, ctx) => {
    await forward({ type, reason, customInstructions }, ctx);
  });
  pi.on("session_compact", async ({ type, reason, compactionEntry }, ctx) => {
    await forward({ type, reason, summary: compactionEntry.summary }, ctx);
  });
  pi.on("session_shutdown", async (event, ctx) => void (await forward(event, ctx)));
}
