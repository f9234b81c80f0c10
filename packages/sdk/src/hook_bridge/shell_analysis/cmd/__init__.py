"""The syntax and names of cmd.exe. Only a line that is in cmd imports this."""
