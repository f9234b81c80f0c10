/** Thrown for a Context or a Verdict that is not valid under the Contract. */
export class BoundaryError extends Error {
  override name = "BoundaryError";
}
