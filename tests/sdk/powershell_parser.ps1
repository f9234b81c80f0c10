# Reads a JSON list of lines, and prints what PowerShell's own parser finds in each. Runs none.
using namespace System.Management.Automation.Language
$texts = [IO.File]::ReadAllText($args[0]) | ConvertFrom-Json
$results = foreach ($text in $texts) {
    $errors = $null
    $tree = [Parser]::ParseInput($text.Substring(1), [ref]$null, [ref]$errors)
    $names = [Collections.Generic.List[object]]::new()
    $files = 0
    if (-not $errors) {
        foreach ($node in $tree.FindAll({ $args[0] -is [CommandAst] -or $args[0] -is [FileRedirectionAst] }, $true)) {
            if ($node -is [CommandAst]) { $names.Add($node.GetCommandName()) }
            elseif ($node.Location.Extent.Text -notin '$null', 'nul') { $files++ }
        }
    }
    @{ is_valid = -not $errors; names = $names; files = $files }
}
ConvertTo-Json @($results) -Depth 3 -Compress -EscapeHandling EscapeNonAscii
