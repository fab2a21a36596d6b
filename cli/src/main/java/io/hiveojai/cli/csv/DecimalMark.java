package io.hiveojai.cli.csv;

/** What separates a number's whole part from its fraction. The other mark may group thousands. */
public enum DecimalMark {
  POINT,
  COMMA;

  public DecimalMark other() {
    return this == POINT ? COMMA : POINT;
  }
}
