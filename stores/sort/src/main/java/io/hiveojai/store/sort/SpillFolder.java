package io.hiveojai.store.sort;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.UUID;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/** Local scratch space for a sort or a merge, made on first use and deleted on closing. */
public final class SpillFolder implements Closeable {

  // YARN points this property into the container's own folder.
  final String parent = System.getProperty("java.io.tmpdir");
  private @Nullable File folder;
  private int names;

  /** Returns an unused name. If the folder cannot be made, writing there fails with the reason. */
  synchronized File newFile() {
    if (folder == null) {
      folder = new File(parent, "hive-ojai-spill-" + UUID.randomUUID());
      folder.mkdirs();
    }
    return new File(folder, Integer.toString(names++));
  }

  public Path newFolder() {
    return new Path(newFile().toURI());
  }

  @Override
  public synchronized void close() throws IOException {
    try {
      if (folder != null && folder.exists()) {
        MoreFiles.deleteRecursively(folder.toPath(), RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new IOException("Cannot delete spilled files: " + e.getMessage(), e);
    }
  }
}
