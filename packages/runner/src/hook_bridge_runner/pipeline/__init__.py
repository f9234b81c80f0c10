"""The steps that lead from a command line and a payload to the harness's reply."""
