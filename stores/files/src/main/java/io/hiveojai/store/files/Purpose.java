package io.hiveojai.store.files;

/** What a reader of data files returns. */
enum Purpose {
  /** Documents. Their ids are slow to get unless they are projected. */
  DOCUMENTS,
  /** Documents and their ids. */
  WITH_IDS,
  /** Documents, the rows that mark deletions, and the ids of both. */
  WITH_DELETIONS
}
