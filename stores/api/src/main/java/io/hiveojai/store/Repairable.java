package io.hiveojai.store;

import java.io.IOException;

/** A {@link DocumentTable} that keeps its own files, and so can check and repair them. */
public interface Repairable {
  /** Reads every file of every kept version, and changes nothing. */
  DamageReport findDamage() throws IOException;

  /**
   * Takes the damaged versions out of the history, and sets their files aside. If the latest is one
   * of them, a new version shows the documents of the last whole one.
   */
  DamageReport repair() throws IOException;
}
