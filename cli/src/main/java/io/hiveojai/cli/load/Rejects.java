package io.hiveojai.cli.load;

import java.io.IOException;

/** What becomes of a record that cannot be a document. */
public interface Rejects {
  Rejects FAIL =
      (file, line, cause, record) -> {
        throw new ImportException(
            "Cannot read " + file + ", line " + line + ": " + cause + ".", null);
      };

  void add(String file, long line, String cause, String record) throws IOException;
}
