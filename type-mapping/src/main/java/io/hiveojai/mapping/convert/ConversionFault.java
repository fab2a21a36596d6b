package io.hiveojai.mapping.convert;

import org.jspecify.annotations.Nullable;

/**
 * A value that could not be converted. Converters record faults instead of throwing, because only
 * later is it known whether the query reads the value and which document it is in.
 */
public final class ConversionFault {
  private final String path;
  private final String problem;
  private final String remedy;
  private final int count;
  private final boolean ofRecord;
  private final int linesBefore;

  private ConversionFault(
      String path, String problem, String remedy, int count, boolean ofRecord, int linesBefore) {
    this.linesBefore = linesBefore;
    this.ofRecord = ofRecord;
    this.path = path;
    this.problem = problem;
    this.remedy = remedy;
    this.count = count;
  }

  ConversionFault(String problem, String remedy) {
    this("", problem, remedy, 1, false, 0);
  }

  /** A record that is malformed as a whole. */
  public static ConversionFault ofRecord(String problem, String remedy) {
    return new ConversionFault("", problem, remedy, 1, true, 0);
  }

  /** The same fault, found this many lines after the first line of its record. */
  public ConversionFault afterLines(int lines) {
    return new ConversionFault(path, problem, remedy, count, ofRecord, lines);
  }

  /** How many lines of the record come before the fault's line; 0 if that is not known. */
  public int linesBefore() {
    return linesBefore;
  }

  public boolean isOfRecord() {
    return ofRecord;
  }

  /** The same fault, with a step of the enclosing value put before its path. */
  ConversionFault under(String step) {
    return new ConversionFault(step + path, problem, remedy, count, false, 0);
  }

  /** Keeps the first fault's description, and counts both. */
  public static ConversionFault both(@Nullable ConversionFault first, ConversionFault second) {
    return first == null
        ? second
        : new ConversionFault(
            first.path, first.problem, first.remedy, first.count + second.count, false, 0);
  }

  public int count() {
    return count;
  }

  public String describe(String table, String place) {
    return "Cannot read "
        + (ofRecord ? place + " for " + table : table + path + " of " + place)
        + ": "
        + problem
        + ".";
  }

  /** The problem, after the path of the value that has it. */
  public String cause() {
    return path.isEmpty() ? problem : path.replaceFirst("^\\.", "") + ": " + problem;
  }

  public String problem() {
    return problem;
  }

  public String remedy() {
    return remedy;
  }
}
