package io.hiveojai.store.files;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.objects.ObjectStoreFileSystem;
import io.hiveojai.store.provider.DocumentStoreProvider;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Opens a file store at any path that Hadoop has a file system for. */
public final class FileStoreProvider implements DocumentStoreProvider {
  private static final String LOCAL = "file:/";

  @Override
  public boolean handles(String uri, Configuration conf) {
    int colon = uri.indexOf(':');
    if (colon < 0 || uri.startsWith("/") || uri.startsWith(LOCAL)) {
      return true;
    }
    try {
      return FileSystem.getFileSystemClass(uri.substring(0, colon), conf) != null;
    } catch (IOException unknownScheme) {
      return false;
    }
  }

  @Override
  public DocumentStore open(String uri, Configuration conf) throws IOException {
    if (!uri.matches("([^:/]+:)?/.*")) {
      throw new IOException(
          "Cannot open the store \"" + uri + "\": give an absolute path or a URI with one.");
    }
    Path root = new Path(uri);
    // Hadoop takes most of a second to find its file systems, and local disk needs none of them.
    if (uri.startsWith(LOCAL) && root.toUri().getAuthority() == null) {
      return new FileDocumentStore(StoreFileSystem.of(root, conf), conf);
    }
    FileSystem view = root.getFileSystem(conf);
    Path named = view.makeQualified(root);
    return new FileDocumentStore(
        new org.apache.paimon.fs.Path(named.toUri()),
        fileSystemAt(MountTargets.of(view, named), conf),
        conf);
  }

  private static StoreFileSystem fileSystemAt(Path root, Configuration conf) throws IOException {
    FileSystem fs = root.getFileSystem(conf);
    Optional<StoreFileSystem> objects = ObjectStoreFileSystem.find(fs, root, conf);
    if (objects.isPresent()) {
      return objects.get();
    }
    return MountTargets.hasMounts(fs)
        ? StoreFileSystem.ofUnknownMount(root, conf)
        : StoreFileSystem.of(root, conf);
  }
}
