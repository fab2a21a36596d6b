package io.hiveojai.mapping.patch;

/** What NULL in a column or a struct member does to the stored value. */
public enum NullHandling {
  CLEAR,
  KEEP
}
