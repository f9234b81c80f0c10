/** A Context or a Verdict that the Contract does not admit. */
export class BoundaryError extends Error {
  override name = "BoundaryError";
}
