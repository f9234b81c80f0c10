// Importing this makes Node load its reader of TypeScript, which takes as long as Node's start.

export const isLoaded: boolean = true;
