package io.hiveojai.store.files.scan;

/** What a reader of data files returns. */
public enum ReadMode {
  /** Documents. Their ids may be slow to get unless they are projected. */
  DOCUMENTS,
  /** Documents and their ids. */
  WITH_IDS,
  /** Documents, the rows that mark deletions, and the ids of both. */
  WITH_DELETIONS
}
