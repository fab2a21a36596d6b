package io.hiveojai.cloud;

/** What {@link S3Proxy} does with a request. */
public enum Fate {
  PASSED,
  /** The connection breaks before the server gets the request. */
  LOST,
  /** The server carries it out, and the connection breaks before the reply. */
  REPLY_LOST,
  /** The connection breaks one byte before the end of the reply. */
  REPLY_CUT,
  /** The connection breaks, and the server gets the request at {@link S3Proxy#deliverLate}. */
  LATE,
  /** 503 Slow Down. */
  THROTTLED,
  /** 409, which S3 gives to a conditional PUT that overlaps another. */
  CONFLICTING,
  /** 403. */
  DENIED,
  /** 200 for the PUT of an empty object, which the server never sees. */
  ACCEPTED
}
