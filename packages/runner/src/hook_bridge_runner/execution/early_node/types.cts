// Loading this makes Node load its reader of TypeScript, which takes as long as Node's start.

exports.isLoaded = true as boolean;
