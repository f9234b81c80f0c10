import sys

from hook_bridge_runner.main import main

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # `python -m` puts the caller's folder there
    main(warm=False)
