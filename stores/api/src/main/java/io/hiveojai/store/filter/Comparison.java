package io.hiveojai.store.filter;

/** How a field is tested. An absent or null field passes {@link #IS_NULL} alone. */
public enum Comparison {
  /** Takes any number of values. */
  IN,
  NOT_EQUAL,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  IS_NULL,
  NOT_NULL
}
