package io.hiveojai.store.files.fs;

import com.google.common.io.ByteStreams;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes a draft and renames it, on a file system whose rename fails if its target exists. */
public final class RenamingCreate implements AtomicCreate {
  private final FileIO io;

  public RenamingCreate(FileIO io) {
    this.io = io;
  }

  @Override
  public boolean createIfAbsent(Path file, byte[] content) throws IOException {
    if (io.exists(file)) {
      return false;
    }
    Path draft = file.createTempPath();
    try (OutputStream out = io.newOutputStream(draft, false)) {
      out.write(content);
    } catch (IOException e) {
      io.deleteQuietly(draft);
      throw e;
    }
    Exception failure = null;
    try {
      if (io.rename(draft, file)) {
        return true;
      }
    } catch (IOException | RuntimeException e) {
      OutOfMemory.rethrowFrom(e);
      failure = e;
    }
    byte[] found;
    try {
      found = settle(draft, file);
      if (Arrays.equals(found, content)) {
        // The rename may have failed before it had synced the folder.
        SyncingFileIO.syncIfLocal(io, file.getParent());
        return true;
      }
    } catch (IOException | RuntimeException e) {
      OutOfMemory.rethrowFrom(e);
      throw new OutcomeUnknownException(e);
    }
    if (found == null) {
      throw new IOException(file + " cannot be created.", failure);
    }
    return false;
  }

  /**
   * Returns the file's content after a rename that reported a failure, or null if there is no such
   * file. A call that timed out may still arrive, so that is certain only once the draft is
   * deleted.
   */
  private byte @Nullable [] settle(Path draft, Path file) throws IOException {
    byte[] found = read(file);
    if (found == null) {
      if (io.delete(draft, false)) {
        return null;
      }
      found = read(file);
    }
    io.deleteQuietly(draft);
    if (found == null) {
      throw new IOException("the draft of " + file + " could not be deleted");
    }
    return found;
  }

  private byte @Nullable [] read(Path file) throws IOException {
    try (InputStream in = io.newInputStream(file)) {
      return ByteStreams.toByteArray(in);
    } catch (FileNotFoundException e) {
      return null;
    }
  }
}
