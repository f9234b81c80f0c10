"""What the runner needs from the operating system: folders, processes and the environment."""
