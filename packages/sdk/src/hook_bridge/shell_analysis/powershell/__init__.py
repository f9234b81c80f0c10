"""PowerShell's syntax and names. Only a line that is in PowerShell imports this."""
