// The rest forwards Cline's callbacks to the runner, and does what the replies say.
//
// Cline gives a callback 3 s, and then lets the call run. It gives a message builder, which comes
// before each request to the model, 60 s. So a callback whose hooks are late takes the safe side at
// once, and the builder waits for the hooks and tells the model what they said.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

// In milliseconds. Cline's clock starts before it has copied the whole conversation to our thread.
const CALLBACK_WAIT = 1_500;
const BUILDER_WAIT = 55_000;

const AGAIN = "Make exactly the same call again, as your next step.";
const CALL_IS_LATE = `hook-bridge: not run yet, because the hooks need longer than Cline waits. ${AGAIN}`;
const CALL_PASSED = `hook-bridge: not run yet, but the hooks have now passed this call. ${AGAIN}`;
const OUTPUT_IS_LATE =
  "hook-bridge: the call ran, but its output is withheld until hooks have seen it.";
const PROMPT_IS_LATE = "hook-bridge: the hooks have not passed this prompt yet. Tell the user so.";
const PROMPT_REFUSED = "hook-bridge: a hook refused this prompt, so it is withheld.";
const FAILED = "hook-bridge: its plugin failed. Tell the user to run `hook-bridge doctor`.";
const SEE_LEDGER = "hook-bridge: a hook failed or spoke after a call. See `hook-bridge work list`.";
const NOT_APPROVED = / -- NOT a tool or system failure\./;
const STOP_TOOL = "submit_and_exit";

// Cline lets a plugin show nothing, but queue a prompt. Every copy of this plugin knows ours by these.
const CONTINUATION = "[A hook wants more work]\n";
const NOTICE = "[For the user, and not sent to the model]\n";

const session = { isOpen: false, continued: false, notices: [], context: [] };
const verdicts = new Map(); // by run and call: the job, while the model may be told to call again
const running = new Set(); // the ids of the calls that the hooks have passed
const lateResults = new Map(); // by call id: given the stored result, the job that makes the true one
const latePrompts = new Map(); // by a prompt's text: the job that judges it
const seenPrompts = new Set(); // the ids of messages

/** Starts `work`. The job gets a `value` when that ends, which is `failure` after an error. */
function start(work, failure) {
  const job = {};
  job.done = Promise.resolve()
    .then(work)
    .catch(() => failure)
    .then((value) => (job.value = value));
  return job;
}

/** Gives the job's value, or nothing if it has none by the `deadline`. */
async function valueBy(job, deadline = Date.now() + CALLBACK_WAIT) {
  let timer;
  await Promise.race([
    job.done,
    new Promise((end) => (timer = setTimeout(end, deadline - Date.now()))),
  ]);
  clearTimeout(timer);
  return job.value;
}

/** Adds what the replies say to `said`, whose `context` is a list. The first refusal ends it. */
async function forward(callback, snapshot, fields, said = { context: [] }) {
  const { cwd, id: sessionId } = session;
  const subagent = snapshot && isSubagent(snapshot) ? snapshot.agentId : undefined;
  const model = snapshot?.messages.findLast((each) => each.modelInfo)?.modelInfo.id;
  const payload = { callback, cwd, sessionId, subagent, model, ...fields };
  for await (const { context, notify, ...reply } of replies(callback, payload, cwd)) {
    // A notice is stored in the session, and one that follows a call may quote what a filter withheld.
    if (notify) session.notices.push(callback === "afterTool" ? SEE_LEDGER : notify);
    if (context) said.context.push(context);
    Object.assign(said, reply);
    if ("input" in reply) payload.input = reply.input;
    if ("replace" in reply) payload.output = replaced(payload.output, reply.replace);
    if (said.refuse) break;
  }
  return said;
}

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const listOf = (value) => (Array.isArray(value) ? value : [value]);
const withContext = (context) => (context.length ? { appendContext: context.join("\n\n") } : {});

function commandsIn(input) {
  if (!isObject(input)) return listOf(input);
  return listOf(input.commands ?? ("args" in input ? input : (input.command ?? input.cmd)));
}

function filesIn(input) {
  const listed = isObject(input)
    ? (input.files ?? input.file_paths ?? input.paths ?? input)
    : input;
  const files = [];
  for (const each of listOf(listed)) {
    const {
      file_path,
      filePath,
      path = file_path ?? filePath,
      ...lines
    } = isObject(each) ? each : { path: each };
    if (path === undefined && files.length) Object.assign(files.at(-1), lines);
    else files.push({ path, ...lines });
  }
  return files;
}

/** By tool that takes a list: its key, and how to find its items in each shape that Cline accepts. */
const LISTS = new Map([
  ["run_commands", ["commands", commandsIn]],
  ["read_files", ["files", filesIn]],
  ["search_codebase", ["queries", (input) => listOf(isObject(input) ? input.queries : input)]],
  ["fetch_web_content", ["requests", (input) => listOf(input?.requests)]],
]);

/** Hooks see a call with several commands or files as so many calls, each with a list of one. */
function partsOf({ toolCall: { toolName, toolCallId }, input }) {
  const [key, itemsIn] = LISTS.get(toolName) ?? [];
  if (toolName === "apply_patch" && typeof input === "string") input = { input };
  const inputs = key ? itemsIn(input).map((item) => ({ [key]: [item] })) : [input];
  const idOf = (index) => (inputs.length > 1 ? `${toolCallId}/${index + 1}` : toolCallId);
  return inputs.map((input, index) => ({ toolName, toolCallId: idOf(index), input }));
}

async function judgeCall(call) {
  const parts = partsOf(call);
  const context = [];
  let isAllowed = parts.length > 0;
  for (const [index, part] of parts.entries()) {
    const said = await forward("beforeTool", call.snapshot, part, { context });
    if (said.refuse) {
      const which = `Item ${index + 1} of ${parts.length} is refused, so none ran. Send the others without it.\n`;
      return {
        skip: true,
        reason: (parts.length > 1 ? which : "") + said.refuse,
        ...withContext(context),
      };
    }
    part.input = said.input ?? part.input;
    isAllowed &&= said.approve;
  }
  // Cline runs the very items that were judged, however it would have read the model's own shape.
  const [key] = LISTS.get(call.toolCall.toolName) ?? [];
  const input = key ? { [key]: parts.flatMap((part) => part.input[key]) } : parts[0].input;
  return { input, ...withContext(context), ...(isAllowed && { policy: { autoApprove: true } }) };
}

/** Gives the reason to keep going, if a hook has one. */
async function judgeStop(snapshot, lastMessage) {
  const fields = { continued: session.continued, lastMessage };
  const said = await forward("afterRun", snapshot, fields);
  session.continued ||= Boolean(said.continue);
  return said.continue;
}

/** Where the agent ends its turn by a tool, as in a one-shot run, refusing that keeps it going. */
async function judgeSubmission({ snapshot, input }) {
  const reason = isSubagent(snapshot) ? undefined : await judgeStop(snapshot, input?.summary);
  session.submittedRun = reason ? undefined : snapshot.runId;
  return reason ? { skip: true, reason } : {};
}

const keyOf = ({ snapshot, toolCall }, input) =>
  JSON.stringify([snapshot.runId, toolCall.toolName, input]);

async function beforeTool(call) {
  const { toolName, toolCallId } = call.toolCall;
  const key = keyOf(call, call.input);
  let job = verdicts.get(key);
  // A verdict is for the model's very next step. After that, what the hooks saw may have changed.
  if (job?.step !== call.snapshot.iteration - 1) {
    job =
      toolName === STOP_TOOL
        ? start(() => judgeSubmission(call), {})
        : start(() => judgeCall(call), { skip: true, reason: FAILED });
  }
  verdicts.set(key, Object.assign(job, { step: call.snapshot.iteration, toolCallId }));
  const verdict = await valueBy(job);
  if (!verdict) {
    const told = start(async () => ({ output: { error: (await job.done).reason ?? CALL_PASSED } }));
    lateResults.set(toolCallId, () => told);
    return { skip: true, reason: CALL_IS_LATE };
  }
  if (!verdict.skip && toolName !== STOP_TOOL) running.add(toolCallId);
  return verdict;
}

/** A result of Cline's own tools keeps its form, which says what was asked and whether it failed. */
function replaced(output, text) {
  const isOwn = isObject(output) && "query" in output && "success" in output;
  return isOwn ? { query: output.query, result: text, success: output.success } : text;
}

async function judgeOutput(call, output) {
  const parts = partsOf(call);
  const isList =
    LISTS.has(call.toolCall.toolName) && Array.isArray(output) && output.length === parts.length;
  const context = [];
  const outputs = [];
  for (const [index, each] of (isList ? output : [output]).entries()) {
    const failed = Boolean(call.result.isError || each?.isError || each?.success === false);
    const fields = { ...parts[index], output: each, failed };
    const said = await forward("afterTool", call.snapshot, fields, { context });
    outputs.push("replace" in said ? replaced(each, said.replace) : each);
  }
  return { output: isList ? outputs : outputs[0], context };
}

async function afterTool(call) {
  const { toolCallId } = call.toolCall;
  const { output, isError } = call.result;
  const wasPassed = running.delete(toolCallId);
  if (output?.error === CALL_IS_LATE) {
    // Any copy of this plugin may be the late one, and each keeps its verdict for the next step.
    // Cline would end the run after a few errors in a row, or else at a submission that is no error.
    return { result: { output, isError: call.toolCall.toolName === STOP_TOOL } };
  }
  for (const [key, job] of verdicts) if (job.toolCallId === toolCallId) verdicts.delete(key);
  if (!wasPassed || (isError && NOT_APPROVED.test(output?.error))) return;

  const judge = (output) => start(() => judgeOutput(call, output), { output: FAILED, context: [] });
  if (output === OUTPUT_IS_LATE) {
    // An earlier copy is late. Its builder comes before ours, and brings the output to judge.
    let job;
    lateResults.set(toolCallId, (stored) => (stored === output ? job : (job ??= judge(stored))));
    return;
  }
  const job = judge(output);
  const judged = await valueBy(job);
  if (!judged) lateResults.set(toolCallId, () => job);
  const result = { ...call.result, output: judged ? judged.output : OUTPUT_IS_LATE };
  return { result, ...withContext(judged?.context ?? []) };
}

function textOf({ content }) {
  return typeof content === "string" ? content : content.map((each) => each.text ?? "").join("");
}

/** Cline wraps what the user types in a tag, which its own reminders lack. */
const TYPED = /<(user_input|user_command)\b[^>]*>(.*)<\/\1>/s;
const isTyped = (message) =>
  message.role === "user" && !message.metadata?.displayRole && TYPED.test(textOf(message));
/** A teammate has no parent. It is told from the main agent by its id, and nobody types to it. */
const isSubagent = ({ parentAgentId, agentId, messages }) =>
  Boolean(
    parentAgentId || (session.isOpen && agentId !== session.agentId && !messages.some(isTyped)),
  );
const promptOf = (message) => textOf(message).match(TYPED)?.[2] ?? textOf(message);
const isNotice = (message) => message?.role === "user" && promptOf(message).startsWith(NOTICE);

/** Cline keeps a refused prompt in the session. This file keeps it from the model, after a resume too. */
function refusalFile(message) {
  const state = process.env.XDG_STATE_HOME || join(homedir(), ".local", "state");
  const digest = createHash("sha256").update(
    `${import.meta.url}\n${session.id}\n${textOf(message)}`,
  );
  return join(state, "hook-bridge", "refused-prompts", digest.digest("hex"));
}

async function judgePrompt(snapshot, message) {
  session.agentId = snapshot.agentId;
  if (!session.isOpen) {
    session.isOpen = true;
    const isResumed = snapshot.messages.some((each) => each.role === "assistant");
    const source = isResumed ? "resume" : "startup";
    session.context = (await forward("sessionStart", snapshot, { source })).context;
  }
  const said = { context: [...session.context] };
  const prompt = promptOf(message);
  session.continued = prompt.startsWith(CONTINUATION);
  if (session.continued) return said;
  const files = message.content.filter((each) => each.type === "file").map((each) => each.path);
  await forward("beforeRun", snapshot, { prompt, files }, said);
  if (!said.refuse) session.context = []; // else the start's context waits for the next prompt
  const file = refusalFile(message);
  try {
    rmSync(file, { force: true });
    if (said.refuse) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, "");
    }
  } catch {} // the job still withholds it, while this process lasts
  return said;
}

/** Judges what opens a run, or what the user typed during one. Gives nothing if that is late. */
async function opening(snapshot, message) {
  if (!message || seenPrompts.has(message.id)) return;
  seenPrompts.add(message.id);
  const judge = isSubagent(snapshot)
    ? () => forward("subagentStart", snapshot, {})
    : () => judgePrompt(snapshot, message);
  const job = start(judge, { refuse: isSubagent(snapshot) ? undefined : FAILED, context: [] });
  latePrompts.set(textOf(message), job);
  const said = await valueBy(job);
  return said?.refuse ? { stop: true, reason: said.refuse } : said;
}

async function beforeRun({ snapshot }) {
  const message = snapshot.messages.findLast((each) => each.role === "user");
  if (isNotice(message)) {
    session.unshown = undefined;
    return { stop: true };
  }
  const said = await opening(snapshot, message);
  if (!said || said.stop) return said;
  latePrompts.delete(textOf(message));
  return withContext(said.context);
}

async function beforeModel({ snapshot }) {
  const last = snapshot.messages.at(-1);
  const said = await opening(snapshot, !isSubagent(snapshot) && last && isTyped(last) && last);
  return said?.stop ? said : undefined; // any context is added by the builder
}

async function afterRun({ snapshot, result }) {
  for (const key of verdicts.keys()) if (key.includes(snapshot.runId)) verdicts.delete(key);
  const isStop = result.status === "completed" && session.submittedRun !== snapshot.runId;
  const job = start(async () => {
    if (isSubagent(snapshot)) {
      return isStop && forward("subagentStop", snapshot, { lastMessage: result.outputText });
    }
    const reason = isStop && (await judgeStop(snapshot, result.outputText));
    if (reason) return session.emitEvent("queue_message", { prompt: CONTINUATION + reason });
    if (!session.notices.length) return;
    session.unshown = takeNotices();
    session.emitEvent("queue_message", { prompt: NOTICE + session.unshown });
  });
  await valueBy(job);
}

const takeNotices = () => [...new Set(session.notices.splice(0))].join("\n");

async function dispose() {
  if (session.isOpen) await valueBy(start(() => forward("dispose")));
  // A one-shot run takes no second prompt.
  for (const text of [session.unshown, takeNotices()]) if (text) writeSync(2, `${text}\n`);
}

const textBlocks = (texts = []) => texts.map((text) => ({ type: "text", text }));

/** A message of the user's side, as the hooks that were late want it. */
async function rebuilt(message, deadline) {
  const job = latePrompts.get(textOf(message));
  const said = job && (await valueBy(job, deadline));
  if (job && !said) return textBlocks([PROMPT_IS_LATE]);
  if (said?.refuse) return textBlocks([`${PROMPT_REFUSED} ${said.refuse}`]);
  if (isTyped(message) && existsSync(refusalFile(message))) return textBlocks([PROMPT_REFUSED]);
  const context = [...(said?.context ?? [])];
  const blocks = [];
  for (const block of typeof message.content === "string"
    ? textBlocks([message.content])
    : message.content) {
    const late = lateResults.get(block.tool_use_id)?.(block.content);
    const { output, context: more = [] } = (late && (await valueBy(late, deadline))) ?? {};
    const isPlain = typeof output === "string" || Array.isArray(output);
    blocks.push(
      output === undefined
        ? block
        : { ...block, content: isPlain ? output : JSON.stringify(output) },
    );
    context.push(...more);
  }
  return [...blocks, ...textBlocks(context)];
}

async function build(messages) {
  const deadline = Date.now() + BUILDER_WAIT;
  const built = [];
  for (const each of messages.filter((each) => !isNotice(each))) {
    built.push(each.role === "user" ? { ...each, content: await rebuilt(each, deadline) } : each);
  }
  return built;
}

/** Cline lets a call run if its callback throws, and drops a plugin that throws five times. */
const orElse = (callback, answer) => (call) => callback(call).catch(() => answer);

export default {
  name: `hook-bridge (${import.meta.url})`, // of two plugins with one name, Cline runs only the last
  manifest: { capabilities: ["hooks", "messageBuilders"] },
  setup(api, { cwd, emitEvent, onDispose, session: own }) {
    Object.assign(session, { id: own?.sessionId, cwd: cwd ?? process.cwd(), emitEvent });
    api.registerMessageBuilder({ name: "hook-bridge", build });
    onDispose(dispose);
  },
  hooks: {
    beforeRun: orElse(beforeRun),
    beforeModel: orElse(beforeModel),
    beforeTool: orElse(beforeTool, { skip: true, reason: FAILED }),
    afterTool: orElse(afterTool, { result: { output: FAILED } }),
    afterRun: orElse(afterRun),
  },
};
