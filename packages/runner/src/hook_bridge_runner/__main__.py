from hook_bridge_runner.main import main

if __name__ == "__main__":
    main(warm=False)
