package io.hiveojai.cli.input;

import java.io.IOException;

/** What becomes of a record that cannot be a document. */
public interface BadRecordHandler {
  BadRecordHandler FAIL =
      (file, line, cause, record) -> {
        throw new ImportException(
            "Cannot read " + file + ", line " + line + ": " + cause + ".", null);
      };

  void add(String file, long line, String cause, String record) throws IOException;
}
