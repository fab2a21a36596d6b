package io.hiveojai.store.files.scan;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.projection.ProjectingSink;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.vector.ScalarVector;

/**
 * Cuts residuals down to what a scan needs. A map is read a vector at a time only if its residual
 * is empty, and most residuals hold nothing that the scan names.
 */
public final class ResidualPruner {
  private ResidualPruner() {}

  /** Leaves {@code pruned} without any value if nothing is left of any residual. */
  public static void prune(ScalarVector stored, Projection projection, ScalarVector pruned) {
    pruned.size = 0;
    DocumentDecoder in = new DocumentDecoder();
    DocumentEncoder encoder = new DocumentEncoder();
    MapSink wanted = new ProjectingSink(projection, encoder);
    for (int i = 0; i < stored.size; i++) {
      encoder.begin();
      in.pushFields(stored.bytes, stored.offsets[i], stored.length(i), wanted);
      pruned.addBytes(encoder.encoded().array(), 0, encoder.encoded().length());
    }
    if (pruned.offsets[pruned.size] == 0) {
      pruned.size = 0;
    }
  }
}
