// Generated from contract/ by `nox -s generate`. Do not edit.

export type Definition =
  | Tool
  | ShellTool
  | Command
  | Flag
  | Redirection
  | Work
  | FileReadTool
  | FileWriteTool
  | FileChange
  | TextEdit
  | SearchTool
  | WebFetchTool
  | WebSearchTool
  | McpTool
  | AgentTool
  | OtherTool
  | Context
  | ToolBeforeContext
  | PermissionRequestContext
  | PromptSubmitContext
  | ToolAfterContext
  | StopContext
  | SubagentStopContext
  | SessionStartContext
  | SubagentStartContext
  | SessionEndContext
  | CompactBeforeContext
  | CompactAfterContext
  | NotificationContext
  | Verdict
  | Defer
  | Allow
  | Deny
  | Ask
  | Modify
  | ReplaceOutput
  | AddContext
  | KeepGoing
  | ToolBeforeVerdict
  | PermissionRequestVerdict
  | PromptSubmitVerdict
  | ToolAfterVerdict
  | StopVerdict
  | SubagentStopVerdict
  | SessionStartVerdict
  | SubagentStartVerdict
  | SessionEndVerdict
  | CompactBeforeVerdict
  | CompactAfterVerdict
  | NotificationVerdict
  | ToolInput
  | ShellToolInput
  | FileReadToolInput
  | FileWriteToolInput
  | SearchToolInput
  | WebFetchToolInput
  | WebSearchToolInput
  | McpToolInput
  | AgentToolInput
  | OtherToolInput
  | FileChangeInput
  | TextEditInput
  | ContextOf
  | VerdictOf;
/**
 * One tool call. Test `kind` to reach the fields of that kind.
 */
export type Tool =
  | ShellTool
  | FileReadTool
  | FileWriteTool
  | SearchTool
  | WebFetchTool
  | WebSearchTool
  | McpTool
  | AgentTool
  | OtherTool;
/**
 * The class of work that a command does. A wrapper that only starts another command is `shell_read`.
 */
export type Work =
  | "shell_read"
  | "filesystem_write"
  | "test_execute"
  | "validation_execute"
  | "build_execute"
  | "service_action"
  | "vcs_write"
  | "package_install"
  | "network"
  | "unknown";
/**
 * What a hook is told about one event.
 */
export type Context =
  | ToolBeforeContext
  | PermissionRequestContext
  | PromptSubmitContext
  | ToolAfterContext
  | StopContext
  | SubagentStopContext
  | SessionStartContext
  | SubagentStartContext
  | SessionEndContext
  | CompactBeforeContext
  | CompactAfterContext
  | NotificationContext;
/**
 * What a hook answers.
 */
export type Verdict = Defer | Allow | Deny | Ask | Modify | ReplaceOutput | AddContext | KeepGoing;
/**
 * What a hook may answer on `tool.before`.
 */
export type ToolBeforeVerdict = Allow | Deny | Ask | Modify | AddContext | Defer;
/**
 * What a hook may answer on `permission.request`.
 */
export type PermissionRequestVerdict = Allow | Deny | Defer;
/**
 * What a hook may answer on `prompt.submit`.
 */
export type PromptSubmitVerdict = Deny | AddContext | Defer;
/**
 * What a hook may answer on `tool.after`.
 */
export type ToolAfterVerdict = ReplaceOutput | AddContext | Defer;
/**
 * What a hook may answer on `stop`.
 */
export type StopVerdict = KeepGoing | Defer;
/**
 * What a hook may answer on `subagent.stop`.
 */
export type SubagentStopVerdict = KeepGoing | Defer;
/**
 * What a hook may answer on `session.start`.
 */
export type SessionStartVerdict = AddContext | Defer;
/**
 * What a hook may answer on `subagent.start`.
 */
export type SubagentStartVerdict = AddContext | Defer;
/**
 * What a hook may answer on `session.end`.
 */
export type SessionEndVerdict = Defer;
/**
 * What a hook may answer on `compact.before`.
 */
export type CompactBeforeVerdict = Defer;
/**
 * What a hook may answer on `compact.after`.
 */
export type CompactAfterVerdict = Defer;
/**
 * What a hook may answer on `notification`.
 */
export type NotificationVerdict = Defer;
/**
 * One tool call. Test `kind` to reach the fields of that kind.
 */
export type ToolInput =
  | ShellToolInput
  | FileReadToolInput
  | FileWriteToolInput
  | SearchToolInput
  | WebFetchToolInput
  | WebSearchToolInput
  | McpToolInput
  | AgentToolInput
  | OtherToolInput;

/**
 * Runs a shell command.
 */
export interface ShellTool {
  kind: "shell";
  /**
   * The command line, as the agent wrote it.
   */
  command: string;
  /**
   * The language of `command`, which follows from the harness and the platform. A tool that is named after another dialect has that one, and an unknown dialect is read as `cmd`.
   */
  dialect: "posix" | "powershell" | "cmd";
  /**
   * The other dialects that `command` may be in, where the harness does not tell which shell it uses. The derived fields then hold what any of them would do.
   */
  other_dialects?: readonly string[];
  /**
   * Every simple command that could run, in any branch. A wrapper such as `sudo` comes just before what it starts.
   */
  commands: readonly Command[];
  /**
   * What `ssh`, `docker exec`, `kubectl exec` and the like run elsewhere. Their paths are not the tool's, and start with `/$PWD` or `/$HOME` where they depend on those folders.
   */
  remote_commands: readonly Command[];
  /**
   * Every redirection, also one that belongs to no command, as in `> file`.
   */
  redirections: readonly Redirection[];
  /**
   * False when the command line could run something that `commands` does not show.
   */
  is_understood: boolean;
  /**
   * True only when the text proves that nothing changes, no project code runs and no network is used.
   */
  is_read_only: boolean;
  /**
   * The harness's own name for the tool.
   */
  name: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd: string;
  /**
   * The absolute paths that the call names. Symlinks are not resolved.
   */
  paths: readonly string[];
  /**
   * The part of `paths` whose contents the call reads. A path counts as read where nothing tells what happens to it.
   */
  reads: readonly string[];
  /**
   * The part of `paths` that the call makes or changes.
   */
  writes: readonly string[];
  /**
   * The part of `paths` that the call removes or moves away.
   */
  deletes: readonly string[];
}
/**
 * Reads one file.
 */
export interface FileReadTool {
  kind: "file_read";
  /**
   * The file to read. Inside a Context it is absolute.
   */
  path: string;
  /**
   * The harness's own name for the tool.
   */
  name: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd: string;
  /**
   * The absolute paths that the call names. Symlinks are not resolved.
   */
  paths: readonly string[];
  /**
   * The part of `paths` whose contents the call reads. A path counts as read where nothing tells what happens to it.
   */
  reads: readonly string[];
  /**
   * The part of `paths` that the call makes or changes.
   */
  writes: readonly string[];
  /**
   * The part of `paths` that the call removes or moves away.
   */
  deletes: readonly string[];
}
/**
 * Writes, edits, moves or deletes files.
 */
export interface FileWriteTool {
  kind: "file_write";
  /**
   * One entry for each file. A patch may hold many.
   */
  changes: readonly FileChange[];
  /**
   * The harness's own name for the tool.
   */
  name: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd: string;
  /**
   * The absolute paths that the call names. Symlinks are not resolved.
   */
  paths: readonly string[];
  /**
   * The part of `paths` whose contents the call reads. A path counts as read where nothing tells what happens to it.
   */
  reads: readonly string[];
  /**
   * The part of `paths` that the call makes or changes.
   */
  writes: readonly string[];
  /**
   * The part of `paths` that the call removes or moves away.
   */
  deletes: readonly string[];
}
/**
 * Lists files, or searches their text.
 */
export interface SearchTool {
  kind: "search";
  /**
   * The text to look for. Absent when only file names are listed.
   */
  pattern?: string;
  /**
   * The pattern that file names must match.
   */
  glob?: string;
  /**
   * The kind of file to search, by ripgrep's name for it, such as `py`.
   */
  file_type?: string;
  /**
   * True when a search for `pattern` is known to show only names of files or counts, and no lines.
   */
  names_only?: boolean;
  /**
   * The file or folder to search, when it is not `cwd`. Inside a Context it is absolute.
   */
  path?: string;
  /**
   * The harness's own name for the tool.
   */
  name: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd: string;
  /**
   * The absolute paths that the call names. Symlinks are not resolved.
   */
  paths: readonly string[];
  /**
   * The part of `paths` whose contents the call reads. A path counts as read where nothing tells what happens to it.
   */
  reads: readonly string[];
  /**
   * The part of `paths` that the call makes or changes.
   */
  writes: readonly string[];
  /**
   * The part of `paths` that the call removes or moves away.
   */
  deletes: readonly string[];
}
/**
 * Fetches a page.
 */
export interface WebFetchTool {
  kind: "web_fetch";
  /**
   * The address to fetch.
   */
  url: string;
  /**
   * The harness's own name for the tool.
   */
  name: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd: string;
  /**
   * The absolute paths that the call names. Symlinks are not resolved.
   */
  paths: readonly string[];
  /**
   * The part of `paths` whose contents the call reads. A path counts as read where nothing tells what happens to it.
   */
  reads: readonly string[];
  /**
   * The part of `paths` that the call makes or changes.
   */
  writes: readonly string[];
  /**
   * The part of `paths` that the call removes or moves away.
   */
  deletes: readonly string[];
}
/**
 * Searches the web.
 */
export interface WebSearchTool {
  kind: "web_search";
  /**
   * The words to search for.
   */
  query: string;
  /**
   * The harness's own name for the tool.
   */
  name: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd: string;
  /**
   * The absolute paths that the call names. Symlinks are not resolved.
   */
  paths: readonly string[];
  /**
   * The part of `paths` whose contents the call reads. A path counts as read where nothing tells what happens to it.
   */
  reads: readonly string[];
  /**
   * The part of `paths` that the call makes or changes.
   */
  writes: readonly string[];
  /**
   * The part of `paths` that the call removes or moves away.
   */
  deletes: readonly string[];
}
/**
 * Calls a tool of an MCP server.
 */
export interface McpTool {
  kind: "mcp";
  /**
   * The server's name in the harness's configuration.
   */
  server: string;
  /**
   * The tool's name on that server.
   */
  tool: string;
  /**
   * The arguments that the server gets.
   */
  arguments: Record<string, unknown>;
  /**
   * The harness's own name for the tool.
   */
  name: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd: string;
  /**
   * The absolute paths that the call names. Symlinks are not resolved.
   */
  paths: readonly string[];
  /**
   * The part of `paths` whose contents the call reads. A path counts as read where nothing tells what happens to it.
   */
  reads: readonly string[];
  /**
   * The part of `paths` that the call makes or changes.
   */
  writes: readonly string[];
  /**
   * The part of `paths` that the call removes or moves away.
   */
  deletes: readonly string[];
}
/**
 * Starts a subagent.
 */
export interface AgentTool {
  kind: "agent";
  /**
   * The subagent's task.
   */
  prompt: string;
  /**
   * The kind of subagent asked for.
   */
  agent_type?: string;
  /**
   * The harness's own name for the tool.
   */
  name: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd: string;
  /**
   * The absolute paths that the call names. Symlinks are not resolved.
   */
  paths: readonly string[];
  /**
   * The part of `paths` whose contents the call reads. A path counts as read where nothing tells what happens to it.
   */
  reads: readonly string[];
  /**
   * The part of `paths` that the call makes or changes.
   */
  writes: readonly string[];
  /**
   * The part of `paths` that the call removes or moves away.
   */
  deletes: readonly string[];
}
/**
 * Any other tool. A kind that this version does not know is read as this one.
 */
export interface OtherTool {
  kind: "other";
  /**
   * The tool's input. Input that is not an object is under the key `input`.
   */
  arguments: Record<string, unknown>;
  /**
   * The harness's own name for the tool.
   */
  name: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd: string;
  /**
   * The absolute paths that the call names. Symlinks are not resolved.
   */
  paths: readonly string[];
  /**
   * The part of `paths` whose contents the call reads. A path counts as read where nothing tells what happens to it.
   */
  reads: readonly string[];
  /**
   * The part of `paths` that the call makes or changes.
   */
  writes: readonly string[];
  /**
   * The part of `paths` that the call removes or moves away.
   */
  deletes: readonly string[];
}
/**
 * One simple command of a command line.
 */
export interface Command {
  /**
   * The program's basename. Null when it is computed. In PowerShell, in cmd and on Windows it is in lower case, without `.exe` or `.cmd`, and what an alias stands for.
   */
  program: string | null;
  /**
   * The basename as written, such as `gci` or `Git.exe`, where letter case does not count: in PowerShell, in cmd and on Windows. Otherwise null.
   */
  written_name: string | null;
  /**
   * Each name by which `runs` knows the program, its own first, as in `pip3.12`, `pip3`, `pip`.
   */
  names: readonly string[];
  /**
   * The words after the program, with quotes removed and braces expanded. A variable whose value the line gives is filled in. Other variables, substitutions and globs stay as written; a long one is cut to `$(...)`.
   */
  args: readonly string[];
  /**
   * The flags among `args`, with clusters such as `-rf` taken apart.
   */
  flags: readonly Flag[];
  /**
   * The `args` that are neither a flag nor its value. Subcommands come first.
   */
  operands: readonly string[];
  /**
   * The command's own redirections, after those of the groups, loops and wrappers around the command.
   */
  redirections: readonly Redirection[];
  /**
   * The folder that the command works in, after `cd` and flags such as `git -C`. Null when the text does not tell.
   */
  folder: string | null;
  /**
   * The absolute paths that the command's arguments and redirections name.
   */
  paths: readonly string[];
  /**
   * The part of `paths` whose contents the command reads. A program that is not known reads all of its paths.
   */
  reads: readonly string[];
  /**
   * The part of `paths` that the command makes or changes.
   */
  writes: readonly string[];
  /**
   * The part of `paths` that the command removes or moves away.
   */
  deletes: readonly string[];
  /**
   * The `NAME=value` prefixes of the command and of the wrappers that start it, those given through `env` too. In PowerShell and cmd, what the line has set before it. Each value is a string.
   */
  env: Readonly<Record<string, string>>;
  /**
   * The text on the command's input: a heredoc, a here-string, or what `echo`, `printf` or `cat` pipes in. Null when the text does not tell.
   */
  stdin: string | null;
  /**
   * The place, in the list that holds this command, of the command before it in a pipe. Null when there is none.
   */
  piped_from_index: number | null;
  /**
   * False when a variable, a substitution or a wrapper such as `xargs` supplies part of an argument or of a redirection's target.
   */
  is_literal: boolean;
  /**
   * The command's class of work. Only `shell_read` is proven: the other classes are guessed from names.
   */
  work: Work;
}
/**
 * One flag of a command.
 */
export interface Flag {
  /**
   * The flag with its dashes, such as `-f` or `--force`.
   */
  name: string;
  /**
   * What follows `=`, or the next word if the program is known to take one. Otherwise null.
   */
  value: string | null;
}
/**
 * One redirection.
 */
export interface Redirection {
  /**
   * The operator with its descriptor, such as `>`, `2>>` or `<<`.
   */
  operator: string;
  /**
   * The word after the operator. For a heredoc, its delimiter.
   */
  target: string;
  /**
   * The absolute path of the file. Null for text, a descriptor, a stream such as `/dev/null`, or a target that is wholly computed.
   */
  path: string | null;
  /**
   * Whether the redirection can change a file.
   */
  writes: boolean;
}
/**
 * What happens to one file.
 */
export interface FileChange {
  /**
   * `write` creates or replaces the whole file. An unknown action is read as `edit`.
   */
  action: "write" | "edit" | "delete";
  /**
   * The file that changes. Inside a Context it is absolute.
   */
  path: string;
  /**
   * The whole new text, for `write`.
   */
  content?: string;
  /**
   * The replacements, for `edit`.
   */
  edits: readonly TextEdit[];
  /**
   * The file's new path, if it is also moved. Inside a Context it is absolute.
   */
  move_to?: string;
}
/**
 * One replacement in a file.
 */
export interface TextEdit {
  /**
   * The text to find. Empty for an insertion, and where the harness does not say.
   */
  old: string;
  /**
   * The text to put in its place.
   */
  new: string;
  /**
   * Whether each place that holds `old` changes, and not only one.
   */
  replace_all: boolean;
  /**
   * A line above the place, where a patch names one.
   */
  anchor?: string;
  /**
   * Whether a patch ties the replacement to the end of the file.
   */
  at_end: boolean;
}
/**
 * A tool is about to run.
 */
export interface ToolBeforeContext {
  event: "tool.before";
  /**
   * Whether `replace_output` would keep this call's output from the model. `on_success` means only if the call does not fail, and a command exits with 0 before the harness stops waiting for it.
   */
  output_replaceable: "always" | "on_success" | "never";
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
  /**
   * The tool call.
   */
  tool: Tool;
  /**
   * The harness's id for the call, where it sends one.
   */
  call_id?: string;
}
/**
 * The harness is about to ask the user to approve a tool call.
 */
export interface PermissionRequestContext {
  event: "permission.request";
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
  /**
   * The tool call.
   */
  tool: Tool;
  /**
   * The harness's id for the call, where it sends one.
   */
  call_id?: string;
}
/**
 * A person has sent a prompt, and the model has not seen it yet.
 */
export interface PromptSubmitContext {
  event: "prompt.submit";
  /**
   * The text of the prompt.
   */
  prompt: string;
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
}
/**
 * A tool has run, or has failed.
 */
export interface ToolAfterContext {
  event: "tool.after";
  /**
   * The tool's result or error, as text.
   */
  output: string;
  /**
   * True only if the call is known to have failed: the harness says so, or `exit_code` is not 0.
   */
  failed: boolean;
  /**
   * True only if the call is known to have succeeded. For a shell command, that takes an `exit_code` of 0. It is worked out from the other fields.
   */
  succeeded: boolean;
  /**
   * A shell command's exit code, if the command has ended and the harness gives the code.
   */
  exit_code?: number;
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
  /**
   * The tool call.
   */
  tool: Tool;
  /**
   * The harness's id for the call, where it sends one.
   */
  call_id?: string;
}
/**
 * The agent is about to end its turn.
 */
export interface StopContext {
  event: "stop";
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
  /**
   * Whether a hook has already kept this turn going.
   */
  continued: boolean;
  /**
   * What the agent said last.
   */
  last_message?: string;
}
/**
 * A subagent is about to end.
 */
export interface SubagentStopContext {
  event: "subagent.stop";
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
  /**
   * Whether a hook has already kept this turn going.
   */
  continued: boolean;
  /**
   * What the agent said last.
   */
  last_message?: string;
}
/**
 * A session begins, or resumes.
 */
export interface SessionStartContext {
  event: "session.start";
  /**
   * How the session began: `startup`, `resume`, `clear`, `compact`, or another word of the harness's.
   */
  source: string;
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
}
/**
 * A subagent begins.
 */
export interface SubagentStartContext {
  event: "subagent.start";
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
}
/**
 * A session ends.
 */
export interface SessionEndContext {
  event: "session.end";
  /**
   * Why the session ended, in the harness's own word.
   */
  reason: string;
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
}
/**
 * The conversation is about to be summarised.
 */
export interface CompactBeforeContext {
  event: "compact.before";
  /**
   * What the user asked the summary to keep.
   */
  instructions?: string;
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
  /**
   * `manual` or `auto`.
   */
  trigger: string;
}
/**
 * The conversation has been summarised.
 */
export interface CompactAfterContext {
  event: "compact.after";
  /**
   * The summary, where the harness sends it.
   */
  summary?: string;
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
  /**
   * `manual` or `auto`.
   */
  trigger: string;
}
/**
 * The harness wants the user's attention.
 */
export interface NotificationContext {
  event: "notification";
  /**
   * What the harness tells the user.
   */
  message: string;
  /**
   * What the notification is about: `permission_prompt`, `idle_prompt`, or another word of the harness's.
   */
  topic?: string;
  /**
   * The harness's id for the session.
   */
  session_id: string;
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The project's root. Defaults to `cwd`.
   */
  project_dir: string;
  /**
   * The id of the harness, such as `claude-code`. Empty when there is none.
   */
  harness: string;
  /**
   * The id of the subagent that the event belongs to, where the harness says.
   */
  agent_id?: string;
  /**
   * The kind of that subagent.
   */
  agent_type?: string;
  /**
   * The file in which the harness keeps the conversation.
   */
  transcript_path?: string;
  /**
   * The model's name, where the harness says.
   */
  model?: string;
  /**
   * How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say.
   */
  permission_mode?: string;
  /**
   * The harness's own payload. A hook that reads it is tied to that harness.
   */
  native: Record<string, unknown>;
  /**
   * JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict.
   */
  state: Record<string, unknown>;
  /**
   * The hook's own settings, from `options` in the registry.
   */
  options: Record<string, unknown>;
  /**
   * The version of the Contract that the sender speaks. Another major version is refused.
   */
  contract_version?: string;
}
/**
 * No opinion: the harness's own permission check decides.
 */
export interface Defer {
  outcome: "defer";
  isDefer: true;
  isAllow: false;
  isDeny: false;
  isAsk: false;
  isModify: false;
  isReplaceOutput: false;
  isAddContext: false;
  isKeepGoing: false;
  reason?: undefined;
}
/**
 * Run the call without asking the user.
 */
export interface Allow {
  outcome: "allow";
  isDefer: false;
  isAllow: true;
  isDeny: false;
  isAsk: false;
  isModify: false;
  isReplaceOutput: false;
  isAddContext: false;
  isKeepGoing: false;
  reason?: undefined;
}
/**
 * Refuse the call or the prompt.
 */
export interface Deny {
  outcome: "deny";
  /**
   * Why. The agent reads it, so say what to do instead.
   */
  reason: string;
  /**
   * The id of the rule that objects, by which a mode can tune it. Without one, the rule is the hook itself.
   */
  rule?: string;
  isDefer: false;
  isAllow: false;
  isDeny: true;
  isAsk: false;
  isModify: false;
  isReplaceOutput: false;
  isAddContext: false;
  isKeepGoing: false;
}
/**
 * Have the user approve the call. Becomes a deny where the harness cannot ask.
 */
export interface Ask {
  outcome: "ask";
  /**
   * What the user should weigh.
   */
  reason: string;
  /**
   * The id of the rule that objects, by which a mode can tune it. Without one, the rule is the hook itself.
   */
  rule?: string;
  isDefer: false;
  isAllow: false;
  isDeny: false;
  isAsk: true;
  isModify: false;
  isReplaceOutput: false;
  isAddContext: false;
  isKeepGoing: false;
}
/**
 * Run another form of the call. Grants no permission.
 */
export interface Modify {
  outcome: "modify";
  /**
   * The call to run instead, of the same kind.
   */
  tool: Tool;
  isDefer: false;
  isAllow: false;
  isDeny: false;
  isAsk: false;
  isModify: true;
  isReplaceOutput: false;
  isAddContext: false;
  isKeepGoing: false;
  reason?: undefined;
}
/**
 * Give the model this text in place of the tool's output. The next hook sees the text as `output`.
 */
export interface ReplaceOutput {
  outcome: "replace_output";
  /**
   * What the model reads.
   */
  text: string;
  /**
   * The id of the rule that replaces the output, by which a mode can tune it. Without one, the rule is the hook itself.
   */
  rule?: string;
  isDefer: false;
  isAllow: false;
  isDeny: false;
  isAsk: false;
  isModify: false;
  isReplaceOutput: true;
  isAddContext: false;
  isKeepGoing: false;
  reason?: undefined;
}
/**
 * Tell the model something, and decide nothing.
 */
export interface AddContext {
  outcome: "add_context";
  /**
   * What the model reads.
   */
  text: string;
  isDefer: false;
  isAllow: false;
  isDeny: false;
  isAsk: false;
  isModify: false;
  isReplaceOutput: false;
  isAddContext: true;
  isKeepGoing: false;
  reason?: undefined;
}
/**
 * Do not stop yet. Bounded: after five in a row, by default, the agent stops.
 */
export interface KeepGoing {
  outcome: "keep_going";
  /**
   * What is left to do. The agent reads it as its next prompt.
   */
  reason: string;
  isDefer: false;
  isAllow: false;
  isDeny: false;
  isAsk: false;
  isModify: false;
  isReplaceOutput: false;
  isAddContext: false;
  isKeepGoing: true;
}
/**
 * Runs a shell command.
 */
export interface ShellToolInput {
  kind: "shell";
  /**
   * The command line, as the agent wrote it.
   */
  command: string;
  /**
   * The language of `command`, which follows from the harness and the platform. A tool that is named after another dialect has that one, and an unknown dialect is read as `cmd`.
   */
  dialect?: "posix" | "powershell" | "cmd";
  /**
   * The other dialects that `command` may be in, where the harness does not tell which shell it uses. The derived fields then hold what any of them would do.
   */
  other_dialects?: readonly string[];
  /**
   * The harness's own name for the tool.
   */
  name?: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd?: string;
}
/**
 * Reads one file.
 */
export interface FileReadToolInput {
  kind: "file_read";
  /**
   * The file to read. Inside a Context it is absolute.
   */
  path: string;
  /**
   * The harness's own name for the tool.
   */
  name?: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd?: string;
}
/**
 * Writes, edits, moves or deletes files.
 */
export interface FileWriteToolInput {
  kind: "file_write";
  /**
   * One entry for each file. A patch may hold many.
   */
  changes: readonly FileChangeInput[];
  /**
   * The harness's own name for the tool.
   */
  name?: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd?: string;
}
/**
 * Lists files, or searches their text.
 */
export interface SearchToolInput {
  kind: "search";
  /**
   * The text to look for. Absent when only file names are listed.
   */
  pattern?: string;
  /**
   * The pattern that file names must match.
   */
  glob?: string;
  /**
   * The kind of file to search, by ripgrep's name for it, such as `py`.
   */
  file_type?: string;
  /**
   * True when a search for `pattern` is known to show only names of files or counts, and no lines.
   */
  names_only?: boolean;
  /**
   * The file or folder to search, when it is not `cwd`. Inside a Context it is absolute.
   */
  path?: string;
  /**
   * The harness's own name for the tool.
   */
  name?: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd?: string;
}
/**
 * Fetches a page.
 */
export interface WebFetchToolInput {
  kind: "web_fetch";
  /**
   * The address to fetch.
   */
  url: string;
  /**
   * The harness's own name for the tool.
   */
  name?: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd?: string;
}
/**
 * Searches the web.
 */
export interface WebSearchToolInput {
  kind: "web_search";
  /**
   * The words to search for.
   */
  query: string;
  /**
   * The harness's own name for the tool.
   */
  name?: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd?: string;
}
/**
 * Calls a tool of an MCP server.
 */
export interface McpToolInput {
  kind: "mcp";
  /**
   * The server's name in the harness's configuration.
   */
  server: string;
  /**
   * The tool's name on that server.
   */
  tool: string;
  /**
   * The arguments that the server gets.
   */
  arguments?: Record<string, unknown>;
  /**
   * The harness's own name for the tool.
   */
  name?: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd?: string;
}
/**
 * Starts a subagent.
 */
export interface AgentToolInput {
  kind: "agent";
  /**
   * The subagent's task.
   */
  prompt?: string;
  /**
   * The kind of subagent asked for.
   */
  agent_type?: string;
  /**
   * The harness's own name for the tool.
   */
  name?: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd?: string;
}
/**
 * Any other tool. A kind that this version does not know is read as this one.
 */
export interface OtherToolInput {
  kind: "other";
  /**
   * The tool's input. Input that is not an object is under the key `input`.
   */
  arguments?: Record<string, unknown>;
  /**
   * The harness's own name for the tool.
   */
  name?: string;
  /**
   * The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`.
   */
  cwd?: string;
}
/**
 * What happens to one file.
 */
export interface FileChangeInput {
  /**
   * `write` creates or replaces the whole file. An unknown action is read as `edit`.
   */
  action: "write" | "edit" | "delete";
  /**
   * The file that changes. Inside a Context it is absolute.
   */
  path: string;
  /**
   * The whole new text, for `write`.
   */
  content?: string;
  /**
   * The replacements, for `edit`.
   */
  edits?: readonly TextEditInput[];
  /**
   * The file's new path, if it is also moved. Inside a Context it is absolute.
   */
  move_to?: string;
}
/**
 * One replacement in a file.
 */
export interface TextEditInput {
  /**
   * The text to find. Empty for an insertion, and where the harness does not say.
   */
  old?: string;
  /**
   * The text to put in its place.
   */
  new?: string;
  /**
   * Whether each place that holds `old` changes, and not only one.
   */
  replace_all?: boolean;
  /**
   * A line above the place, where a patch names one.
   */
  anchor?: string;
  /**
   * Whether a patch ties the replacement to the end of the file.
   */
  at_end?: boolean;
}
/**
 * Each event's Context.
 */
export interface ContextOf {
  "tool.before": ToolBeforeContext;
  "permission.request": PermissionRequestContext;
  "prompt.submit": PromptSubmitContext;
  "tool.after": ToolAfterContext;
  stop: StopContext;
  "subagent.stop": SubagentStopContext;
  "session.start": SessionStartContext;
  "subagent.start": SubagentStartContext;
  "session.end": SessionEndContext;
  "compact.before": CompactBeforeContext;
  "compact.after": CompactAfterContext;
  notification: NotificationContext;
}
/**
 * What a hook may answer on each event.
 */
export interface VerdictOf {
  "tool.before": ToolBeforeVerdict;
  "permission.request": PermissionRequestVerdict;
  "prompt.submit": PromptSubmitVerdict;
  "tool.after": ToolAfterVerdict;
  stop: StopVerdict;
  "subagent.stop": SubagentStopVerdict;
  "session.start": SessionStartVerdict;
  "subagent.start": SubagentStartVerdict;
  "session.end": SessionEndVerdict;
  "compact.before": CompactBeforeVerdict;
  "compact.after": CompactAfterVerdict;
  notification: NotificationVerdict;
}
