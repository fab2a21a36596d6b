package io.hiveojai.store.commit;

/** What becomes of the documents whose ids a commit does not write. */
public enum CommitMode {
  /** They stay. */
  UPSERT,

  /** They are deleted. */
  OVERWRITE
}
