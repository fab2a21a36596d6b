package io.hiveojai.benchmarks.imports;

import io.hiveojai.benchmarks.data.JsonLines;
import io.hiveojai.benchmarks.data.KeyNames;
import io.hiveojai.benchmarks.data.LargeRecords;
import io.hiveojai.benchmarks.tables.Options;
import java.io.IOException;

/** Writes the input of one benchmark of this package. */
public final class InputFiles {
  private InputFiles() {}

  public static void main(String[] args) throws IOException {
    Options options = Options.ofThisJvm();
    switch (options.dataName()) {
      case "events" -> new EventFiles(options).write();
      case "large" ->
          JsonLines.write(LargeImport.input(options), options.rows(), LargeRecords::record);
      case "keys" -> {
        for (KeyNames names : KeyNames.values()) {
          new WideFile(options, names, CostPerKey.FEW_KEYS).write();
          new WideFile(options, names, CostPerKey.MANY_KEYS).write();
        }
      }
      default -> throw new AssertionError(options.dataName());
    }
  }
}
