package io.hiveojai.store.files.objects;

import io.hiveojai.store.files.fs.AtomicCreate;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.Arrays;
import org.apache.hadoop.fs.Path;

/** Creates a file by an upload that the server refuses if the file exists, on S3 and on GCS. */
final class ConditionalCreate implements AtomicCreate {
  /** Each of these has the connector's own retries within it. */
  private static final int ATTEMPTS = 3;

  private final ObjectClient client;

  ConditionalCreate(ObjectClient client) {
    this.client = client;
  }

  /**
   * An upload that failed may have arrived, and one that was refused may have met its own earlier
   * try. So the content decides. While there is none, an upload may still be on its way, and only
   * another attempt can settle that.
   */
  @Override
  public boolean createIfAbsent(org.apache.paimon.fs.Path name, byte[] content) throws IOException {
    Path file = new Path(name.toUri());
    for (int attempt = 1; ; attempt++) {
      Exception failure;
      try {
        if (client.putIfAbsent(file, content)) {
          return true;
        }
        failure =
            new IOException("the server says both that " + file + " exists and that it does not");
      } catch (IOException | RuntimeException e) {
        failure = e;
      }
      try {
        return Arrays.equals(client.get(file), content);
      } catch (FileNotFoundException absent) {
        if (attempt == 1 && failure instanceof AccessDeniedException) {
          throw (IOException) failure;
        } else if (attempt == ATTEMPTS) {
          throw new OutcomeUnknownException(failure);
        }
      } catch (IOException | RuntimeException e) {
        throw new OutcomeUnknownException(e);
      }
    }
  }
}
