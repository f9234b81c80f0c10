"""Run a command with no network but loopback, where the system allows it."""

import os
import shutil
import subprocess
import sys

UNSHARE = ["unshare", "--net"] if os.geteuid() == 0 else ["unshare", "--net", "--map-root-user"]
ISOLATE = [*UNSHARE, "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]

if __name__ == "__main__":
    if shutil.which("unshare") and subprocess.run([*ISOLATE, "true"]).returncode == 0:
        os.execvp(ISOLATE[0], ISOLATE + sys.argv[1:])
    if os.environ.get("CI"):
        sys.exit("No network namespace: CI needs unshare and iproute2.")
    print("No network namespace here, so the harnesses can reach the network.", file=sys.stderr)
    os.execvp(sys.argv[1], sys.argv[1:])
