package io.hiveojai.benchmarks;

import io.hiveojai.sql.Hive;
import io.hiveojai.sql.Sandbox;
import java.io.IOException;

/** A benchmark's work in an embedded Hive. */
public interface HiveRun {
  void on(Hive hive) throws IOException;

  /** Hive leaves threads behind, so the JVM would not end by itself. */
  static void thenExit(HiveRun work) {
    try {
      work.on(new Sandbox().connect());
    } catch (IOException | RuntimeException | LinkageError e) {
      System.out.println("Failed: " + e);
      e.printStackTrace(System.out);
      System.exit(1);
    }
    System.exit(0);
  }
}
