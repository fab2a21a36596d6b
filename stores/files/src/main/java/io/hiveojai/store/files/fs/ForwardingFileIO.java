package io.hiveojai.store.files.fs;

import java.io.IOException;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.SeekableInputStream;

/** Passes every call on to another file system, so that a subclass can change a few. */
public abstract class ForwardingFileIO implements FileIO {
  private static final long serialVersionUID = 1;

  final FileIO target;

  public ForwardingFileIO(FileIO target) {
    this.target = target;
  }

  @Override
  public boolean isObjectStore() {
    return target.isObjectStore();
  }

  @Override
  public void configure(CatalogContext context) {
    target.configure(context);
  }

  @Override
  public SeekableInputStream newInputStream(Path path) throws IOException {
    return target.newInputStream(path);
  }

  @Override
  public PositionOutputStream newOutputStream(Path path, boolean overwrite) throws IOException {
    return target.newOutputStream(path, overwrite);
  }

  @Override
  public void overwriteFileUtf8(Path path, String content) throws IOException {
    target.overwriteFileUtf8(path, content);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return target.getFileStatus(path);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return target.listStatus(path);
  }

  @Override
  public boolean exists(Path path) throws IOException {
    return target.exists(path);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return target.delete(path, recursive);
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    return target.mkdirs(path);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return target.rename(from, to);
  }
}
