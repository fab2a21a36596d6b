package io.hiveojai.compat;

import java.io.IOError;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.SerDeException;

/** Gets failures through Hive's hooks to the user, and recognises Hive's own failures. */
public final class HiveErrors {
  /** Work that may fail in a store, in a table's definition or in Hive. */
  public interface Action {
    void run() throws IOException, SerDeException, HiveException;
  }

  private HiveErrors() {}

  /** For the methods of HiveStorageHandler, most of which declare no checked exception. */
  public static <T> T callUnchecked(Callable<T> work) {
    try {
      return work.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  public static void runUnchecked(Action work) {
    try {
      work.run();
    } catch (IOException | SerDeException | HiveException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** For the methods of HiveMetaHook, which may throw only a MetaException. */
  public static void runInMetaHook(Action work) throws MetaException {
    try {
      work.run();
    } catch (IOException | SerDeException | HiveException e) {
      MetaException failure = new MetaException(Objects.toString(e.getMessage(), e.toString()));
      failure.initCause(e);
      throw failure;
    }
  }

  /**
   * For any exception, Hive 4's TruncateTableOperation shows the client only "Exception while
   * processing". It does not catch an Error, whose message DDLTask then shows.
   */
  public static Error inTruncate(Exception failure) {
    return new IOError(failure);
  }

  /**
   * If getSplits fails because of a FileNotFoundException, Hive 4's FetchOperator takes the table
   * for empty (HIVE-14165). So the failure is kept as suppressed, and not as the cause.
   */
  public static IOException inGetSplits(IOException failure) {
    IOException withoutCause = new IOException(failure.getMessage());
    withoutCause.addSuppressed(failure);
    return withoutCause;
  }

  /**
   * Hive 4 loads the storage handler of each table that it fetches. If the class is missing, it
   * throws a MetaException without a cause, so only the text tells this from other failures.
   */
  static boolean isMissingHandler(HiveException failure) {
    return String.valueOf(failure.getMessage()).contains("Failed to load storage handler");
  }
}
