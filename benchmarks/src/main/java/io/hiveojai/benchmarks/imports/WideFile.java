package io.hiveojai.benchmarks.imports;

import io.hiveojai.benchmarks.data.JsonLines;
import io.hiveojai.benchmarks.data.KeyNames;
import io.hiveojai.benchmarks.tables.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** A file of documents with so many keys each. The run's rows are the keys of the whole file. */
record WideFile(Options options, KeyNames names, int keysPerDocument) {
  String name() {
    return names.name().toLowerCase(Locale.ROOT) + "_" + keysPerDocument;
  }

  Path path() {
    return options.sourceFolder().resolve(name() + ".jsonl");
  }

  int documents() {
    return Math.max(options.rows() / keysPerDocument, 1);
  }

  double microsecondsPerKey(double seconds) {
    return seconds * 1e6 / documents() / keysPerDocument;
  }

  void write() throws IOException {
    JsonLines.write(path(), documents(), number -> names.document(number, keysPerDocument));
  }
}
