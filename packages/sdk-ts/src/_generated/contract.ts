// Generated from contract/ by `nox -s generate`. Do not edit.

import type { Schema } from "../validate.js";

export const CONTRACT_VERSION = "1.0.0";

export const EVENTS = {
  "tool.before": {"gate": true, "registry_key": "PreToolUse", "outcomes": ["allow", "deny", "ask", "modify", "add_context", "defer"], "context": "ToolBeforeContext"},
  "permission.request": {"gate": true, "registry_key": "PermissionRequest", "outcomes": ["allow", "deny", "defer"], "context": "PermissionRequestContext"},
  "prompt.submit": {"gate": true, "registry_key": "UserPromptSubmit", "outcomes": ["deny", "add_context", "defer"], "context": "PromptSubmitContext"},
  "tool.after": {"gate": false, "registry_key": "PostToolUse", "outcomes": ["replace_output", "add_context", "defer"], "context": "ToolAfterContext"},
  "stop": {"gate": false, "registry_key": "Stop", "outcomes": ["keep_going", "defer"], "context": "StopContext"},
  "subagent.stop": {"gate": false, "registry_key": "SubagentStop", "outcomes": ["keep_going", "defer"], "context": "SubagentStopContext"},
  "session.start": {"gate": false, "registry_key": "SessionStart", "outcomes": ["add_context", "defer"], "context": "SessionStartContext"},
  "subagent.start": {"gate": false, "registry_key": "SubagentStart", "outcomes": ["add_context", "defer"], "context": "SubagentStartContext"},
  "session.end": {"gate": false, "registry_key": "SessionEnd", "outcomes": ["defer"], "context": "SessionEndContext"},
  "compact.before": {"gate": false, "registry_key": "PreCompact", "outcomes": ["defer"], "context": "CompactBeforeContext"},
  "compact.after": {"gate": false, "registry_key": "PostCompact", "outcomes": ["defer"], "context": "CompactAfterContext"},
  "notification": {"gate": false, "registry_key": "Notification", "outcomes": ["defer"], "context": "NotificationContext"},
} as const;

export const TOOLS = {
  "shell": "ShellTool",
  "file_read": "FileReadTool",
  "file_write": "FileWriteTool",
  "search": "SearchTool",
  "web_fetch": "WebFetchTool",
  "web_search": "WebSearchTool",
  "mcp": "McpTool",
  "agent": "AgentTool",
  "other": "OtherTool",
};

export const VERDICTS = {
  "defer": "Defer",
  "allow": "Allow",
  "deny": "Deny",
  "ask": "Ask",
  "modify": "Modify",
  "replace_output": "ReplaceOutput",
  "add_context": "AddContext",
  "keep_going": "KeepGoing",
};

export const FLAGS = {
  "defer": "isDefer",
  "allow": "isAllow",
  "deny": "isDeny",
  "ask": "isAsk",
  "modify": "isModify",
  "replace_output": "isReplaceOutput",
  "add_context": "isAddContext",
  "keep_going": "isKeepGoing",
};

export const DEFINITIONS: Record<string, Schema> = {
  "ToolBeforeContext": {"type": "object", "required": ["event", "session_id", "cwd", "tool"], "properties": {"event": {"const": "tool.before"}, "output_replaceable": {"type": "string", "enum": ["always", "on_success", "never"], "x-unknown": "never", "default": "never"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}, "tool": {"$ref": "Tool"}, "call_id": {"type": "string"}}},
  "PermissionRequestContext": {"type": "object", "required": ["event", "session_id", "cwd", "tool"], "properties": {"event": {"const": "permission.request"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}, "tool": {"$ref": "Tool"}, "call_id": {"type": "string"}}},
  "PromptSubmitContext": {"type": "object", "required": ["event", "prompt", "session_id", "cwd"], "properties": {"event": {"const": "prompt.submit"}, "prompt": {"type": "string"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}}},
  "ToolAfterContext": {"type": "object", "required": ["event", "session_id", "cwd", "tool"], "properties": {"event": {"const": "tool.after"}, "output": {"type": "string", "default": ""}, "failed": {"type": "boolean", "default": false}, "succeeded": {"type": "boolean", "default": false}, "exit_code": {"type": "integer"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}, "tool": {"$ref": "Tool"}, "call_id": {"type": "string"}}},
  "StopContext": {"type": "object", "required": ["event", "session_id", "cwd"], "properties": {"event": {"const": "stop"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}, "continued": {"type": "boolean", "default": false}, "last_message": {"type": "string"}}},
  "SubagentStopContext": {"type": "object", "required": ["event", "session_id", "cwd"], "properties": {"event": {"const": "subagent.stop"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}, "continued": {"type": "boolean", "default": false}, "last_message": {"type": "string"}}},
  "SessionStartContext": {"type": "object", "required": ["event", "session_id", "cwd"], "properties": {"event": {"const": "session.start"}, "source": {"type": "string", "default": "startup"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}}},
  "SubagentStartContext": {"type": "object", "required": ["event", "session_id", "cwd"], "properties": {"event": {"const": "subagent.start"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}}},
  "SessionEndContext": {"type": "object", "required": ["event", "session_id", "cwd"], "properties": {"event": {"const": "session.end"}, "reason": {"type": "string", "default": "other"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}}},
  "CompactBeforeContext": {"type": "object", "required": ["event", "session_id", "cwd"], "properties": {"event": {"const": "compact.before"}, "instructions": {"type": "string"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}, "trigger": {"type": "string", "default": "auto"}}},
  "CompactAfterContext": {"type": "object", "required": ["event", "session_id", "cwd"], "properties": {"event": {"const": "compact.after"}, "summary": {"type": "string"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}, "trigger": {"type": "string", "default": "auto"}}},
  "NotificationContext": {"type": "object", "required": ["event", "session_id", "cwd"], "properties": {"event": {"const": "notification"}, "message": {"type": "string", "default": ""}, "topic": {"type": "string"}, "session_id": {"type": "string"}, "cwd": {"type": "string"}, "project_dir": {"type": "string", "default": ""}, "harness": {"type": "string", "default": ""}, "agent_id": {"type": "string"}, "agent_type": {"type": "string"}, "transcript_path": {"type": "string"}, "model": {"type": "string"}, "permission_mode": {"type": "string"}, "native": {"type": "object", "default": {}}, "state": {"type": "object", "default": {}}, "options": {"type": "object", "default": {}}, "contract_version": {"type": "string"}}},
  "Defer": {"type": "object", "required": ["outcome"], "properties": {"outcome": {"const": "defer"}}},
  "Allow": {"type": "object", "required": ["outcome"], "properties": {"outcome": {"const": "allow"}}},
  "Deny": {"type": "object", "required": ["outcome", "reason"], "properties": {"outcome": {"const": "deny"}, "reason": {"type": "string", "pattern": "\\S"}, "rule": {"type": "string", "pattern": "\\S"}}},
  "Ask": {"type": "object", "required": ["outcome", "reason"], "properties": {"outcome": {"const": "ask"}, "reason": {"type": "string", "pattern": "\\S"}, "rule": {"type": "string", "pattern": "\\S"}}},
  "Modify": {"type": "object", "required": ["outcome", "tool"], "properties": {"outcome": {"const": "modify"}, "tool": {"$ref": "Tool"}}},
  "ReplaceOutput": {"type": "object", "required": ["outcome", "text"], "properties": {"outcome": {"const": "replace_output"}, "text": {"type": "string"}, "rule": {"type": "string", "pattern": "\\S"}}},
  "AddContext": {"type": "object", "required": ["outcome", "text"], "properties": {"outcome": {"const": "add_context"}, "text": {"type": "string", "pattern": "\\S"}}},
  "KeepGoing": {"type": "object", "required": ["outcome", "reason"], "properties": {"outcome": {"const": "keep_going"}, "reason": {"type": "string", "pattern": "\\S"}}},
  "Tool": {"union": {"tag": "kind", "branches": {"shell": "ShellTool", "file_read": "FileReadTool", "file_write": "FileWriteTool", "search": "SearchTool", "web_fetch": "WebFetchTool", "web_search": "WebSearchTool", "mcp": "McpTool", "agent": "AgentTool", "other": "OtherTool"}}},
  "ShellTool": {"type": "object", "required": ["kind", "command"], "properties": {"kind": {"const": "shell"}, "command": {"type": "string"}, "commands": {"type": "array", "items": {"$ref": "Command"}, "readOnly": true}, "redirections": {"type": "array", "items": {"$ref": "Redirection"}, "readOnly": true}, "is_understood": {"type": "boolean", "readOnly": true}, "is_read_only": {"type": "boolean", "readOnly": true}, "name": {"type": "string", "default": ""}, "cwd": {"type": "string", "default": ""}, "paths": {"type": "array", "items": {"type": "string"}, "readOnly": true}}},
  "FileReadTool": {"type": "object", "required": ["kind", "path"], "properties": {"kind": {"const": "file_read"}, "path": {"type": "string"}, "name": {"type": "string", "default": ""}, "cwd": {"type": "string", "default": ""}, "paths": {"type": "array", "items": {"type": "string"}, "readOnly": true}}},
  "FileWriteTool": {"type": "object", "required": ["kind", "changes"], "properties": {"kind": {"const": "file_write"}, "changes": {"type": "array", "items": {"$ref": "FileChange"}}, "name": {"type": "string", "default": ""}, "cwd": {"type": "string", "default": ""}, "paths": {"type": "array", "items": {"type": "string"}, "readOnly": true}}},
  "SearchTool": {"type": "object", "required": ["kind"], "properties": {"kind": {"const": "search"}, "pattern": {"type": "string"}, "glob": {"type": "string"}, "path": {"type": "string"}, "name": {"type": "string", "default": ""}, "cwd": {"type": "string", "default": ""}, "paths": {"type": "array", "items": {"type": "string"}, "readOnly": true}}},
  "WebFetchTool": {"type": "object", "required": ["kind", "url"], "properties": {"kind": {"const": "web_fetch"}, "url": {"type": "string"}, "name": {"type": "string", "default": ""}, "cwd": {"type": "string", "default": ""}, "paths": {"type": "array", "items": {"type": "string"}, "readOnly": true}}},
  "WebSearchTool": {"type": "object", "required": ["kind", "query"], "properties": {"kind": {"const": "web_search"}, "query": {"type": "string"}, "name": {"type": "string", "default": ""}, "cwd": {"type": "string", "default": ""}, "paths": {"type": "array", "items": {"type": "string"}, "readOnly": true}}},
  "McpTool": {"type": "object", "required": ["kind", "server", "tool"], "properties": {"kind": {"const": "mcp"}, "server": {"type": "string"}, "tool": {"type": "string"}, "arguments": {"type": "object", "default": {}}, "name": {"type": "string", "default": ""}, "cwd": {"type": "string", "default": ""}, "paths": {"type": "array", "items": {"type": "string"}, "readOnly": true}}},
  "AgentTool": {"type": "object", "required": ["kind"], "properties": {"kind": {"const": "agent"}, "prompt": {"type": "string", "default": ""}, "agent_type": {"type": "string"}, "name": {"type": "string", "default": ""}, "cwd": {"type": "string", "default": ""}, "paths": {"type": "array", "items": {"type": "string"}, "readOnly": true}}},
  "OtherTool": {"type": "object", "required": ["kind"], "properties": {"kind": {"const": "other"}, "arguments": {"type": "object", "default": {}}, "name": {"type": "string", "default": ""}, "cwd": {"type": "string", "default": ""}, "paths": {"type": "array", "items": {"type": "string"}, "readOnly": true}}},
  "Command": {"type": "object", "readOnly": true, "required": ["program", "args", "flags", "operands", "redirections", "folder", "paths", "is_literal", "work"], "properties": {"program": {"type": ["string", "null"]}, "args": {"type": "array", "items": {"type": "string"}}, "flags": {"type": "array", "items": {"$ref": "Flag"}}, "operands": {"type": "array", "items": {"type": "string"}}, "redirections": {"type": "array", "items": {"$ref": "Redirection"}}, "folder": {"type": ["string", "null"]}, "paths": {"type": "array", "items": {"type": "string"}}, "is_literal": {"type": "boolean"}, "work": {"$ref": "Work"}}},
  "Redirection": {"type": "object", "readOnly": true, "required": ["operator", "target", "path", "writes"], "properties": {"operator": {"type": "string"}, "target": {"type": "string"}, "path": {"type": ["string", "null"]}, "writes": {"type": "boolean"}}},
  "FileChange": {"type": "object", "required": ["action", "path"], "properties": {"action": {"type": "string", "enum": ["write", "edit", "delete"], "x-unknown": "edit"}, "path": {"type": "string"}, "content": {"type": "string"}, "edits": {"type": "array", "items": {"$ref": "TextEdit"}, "default": []}, "move_to": {"type": "string"}}},
  "Flag": {"type": "object", "readOnly": true, "required": ["name", "value"], "properties": {"name": {"type": "string"}, "value": {"type": ["string", "null"]}}},
  "Work": {"type": "string", "readOnly": true, "enum": ["shell_read", "filesystem_write", "test_execute", "validation_execute", "build_execute", "service_action", "vcs_write", "package_install", "network", "unknown"], "x-unknown": "unknown"},
  "TextEdit": {"type": "object", "properties": {"old": {"type": "string", "default": ""}, "new": {"type": "string", "default": ""}, "replace_all": {"type": "boolean", "default": false}, "anchor": {"type": "string"}, "at_end": {"type": "boolean", "default": false}}},
};
