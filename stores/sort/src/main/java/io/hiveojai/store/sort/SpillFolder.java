package io.hiveojai.store.sort;

import java.io.Closeable;
import java.io.IOException;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.fs.Path;

/** Local scratch space for a sort or a merge, made on first use and deleted on closing. */
public final class SpillFolder implements Closeable {

  // YARN points this property into the container's own folder.
  final String parent = System.getProperty("java.io.tmpdir");
  private final IOManager manager = IOManager.create(parent);

  IOManager manager() {
    return manager;
  }

  public Path newFolder() {
    return new Path(manager.createChannel().getPathFile().toURI());
  }

  @Override
  public void close() throws IOException {
    try {
      manager.close();
    } catch (Exception e) {
      throw new IOException("Cannot delete spilled files: " + e.getMessage(), e);
    }
  }
}
