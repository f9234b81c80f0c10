// Holds a Node that was started ahead until its event comes. Node then loads the hook's file.

const { readSync } = require("node:fs");
const { isMainThread } = require("node:worker_threads");

process.execArgv.length = 0; // `child_process.fork` would pass our options on
if (isMainThread && !readSync(0, Buffer.alloc(1))) process.exit();
