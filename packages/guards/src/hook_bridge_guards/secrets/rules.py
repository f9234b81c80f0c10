"""The rules of the `secrets` guard."""

from hook_bridge_guards.guard import Rule

READ_FILE = Rule(
    "secrets.read-file",
    "deny",
    "Showing a secret file, such as `.env`, a private key or a cloud's credentials",
    "Hand the file to the program that needs it, list only its names with `cut -d= -f1 FILE`, "
    "test for one with `grep -c '^NAME=' FILE`, or ask the user.",
)
PRINT = Rule(
    "secrets.print",
    "deny",
    "Printing a secret from a cloud, a cluster, a vault, a password manager or a keychain",
    'Use it without showing it: pipe it to the program that needs it, or pass it as `"$(...)"`. '
    "If the user needs to see it, they can run this themselves.",
)
ENVIRONMENT = Rule(
    "secrets.environment",
    "deny",
    "Printing the whole environment, or a variable that holds a secret",
    "Print only variables that are no secret, list the names with `env | cut -d= -f1`, or test "
    'for one with `[ -n "$NAME" ] && echo set`.',
)
SEND = Rule(
    "secrets.send",
    "ask",
    "Uploading or archiving secrets, or copying them to where they are no longer guarded",
    "Whoever can read the copy can use the secrets.",
)
COMMIT = Rule(
    "secrets.commit",
    "deny",
    "Adding a secret file to git",
    "Put it in `.gitignore` and add the other files. Commit an example file with no values.",
)
SEARCH = Rule(
    "secrets.search",
    "deny",
    "A search that would print a secret line of a secret file, where it might not be masked",
    "Leave such files out, as with `grep --exclude='.env*'` or `rg -g '!.env*'`, search a narrower "
    "folder or kind of file, or list only the files' names with `-l`.",
)
WRITE_MASK = Rule(
    "secrets.write-mask",
    "deny",
    "Writing the mask from a tool's output into a file, in the place of the real value",
    "The mask only stands for a value that you have not seen. Make smaller edits that leave the "
    "masked lines as they are.",
)
MASK = Rule(
    "secrets.mask",
    "replace_output",
    "Tokens, private keys, passwords in URLs and the values of secret files in a tool's output",
    "They are replaced with a mask.",
)

RULES = (READ_FILE, PRINT, ENVIRONMENT, SEND, COMMIT, SEARCH, WRITE_MASK, MASK)

POWERSHELL_ADVICE = {
    READ_FILE: "Hand the file to the program that needs it, list only its names with "
    "`Get-Content FILE | % { $_.Split('=')[0] }`, test for one with "
    "`Select-String '^NAME=' FILE -Quiet`, or ask the user.",
    PRINT: "Use it without showing it: pipe it to the program that needs it, or assign it to a "
    "variable. If the user needs to see it, they can run this themselves.",
    ENVIRONMENT: "Print only variables that are no secret, list the names with "
    "`Get-ChildItem Env: -Name`, or test for one with `Test-Path Env:NAME`.",
    SEARCH: "Leave such files out, as with `-Exclude .env*`, search a narrower folder or kind of "
    "file, or list only the files' names with `| Select-Object Path`.",
}
"""The safer ways, for a shell in which `cut` and `grep` are not to be had."""
