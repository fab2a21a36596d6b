package io.hiveojai.store.mongodb.connection;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoServerException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.MongoWriteConcernException;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.client.MongoDatabase;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** Classifies the driver's exceptions by type, code and label, and words them for messages. */
public final class MongoErrors {
  public static final int UNAUTHORIZED = 13;
  public static final int VALIDATION_FAILED = 121;

  /** MongoDB's codes for an operation that was interrupted, timed out or met a failover. */
  private static final List<Integer> TEMPORARY =
      Arrays.asList(
          6, 7, 50, 89, 91, 112, 175, 189, 262, 9001, 10107, 11600, 11601, 11602, 13435, 13436);

  private static final String UNCONFIRMED = "too few members confirmed a write: ";

  private MongoErrors() {}

  public static boolean isDuplicate(int code) {
    return ErrorCategory.fromErrorCode(code) == ErrorCategory.DUPLICATE_KEY;
  }

  /** Runs a command that writes. The driver's own method takes a writeConcernError for success. */
  public static void runWrite(MongoDatabase database, BsonDocument command) {
    BsonDocument reply =
        database.runCommand(
            command.append("writeConcern", database.getWriteConcern().asDocument()),
            BsonDocument.class);
    if (reply.containsKey("writeConcernError")) {
      throw new MongoException(
          UNCONFIRMED + reply.getDocument("writeConcernError").getString("errmsg").getValue());
    }
  }

  /** Whether the server aborted a transaction that may succeed if it is run again. */
  public static boolean isTransient(MongoException failure) {
    return failure instanceof MongoServerException
        && failure.hasErrorLabel(MongoException.TRANSIENT_TRANSACTION_ERROR_LABEL);
  }

  /** The code of the first statement that failed, or else that of the command. */
  public static int codeOf(MongoException failure) {
    return firstError(failure).map(BulkWriteError::getCode).orElse(failure.getCode());
  }

  public static Optional<BulkWriteError> firstError(MongoException failure) {
    return failure instanceof MongoBulkWriteException
        ? ((MongoBulkWriteException) failure).getWriteErrors().stream().findFirst()
        : Optional.empty();
  }

  /** Whether the server has refused a write for good, so that a retry would fail too. */
  public static boolean isRefusal(MongoException failure) {
    if (failure instanceof MongoBulkWriteException) {
      return ((MongoBulkWriteException) failure)
          .getWriteErrors().stream().anyMatch(error -> !TEMPORARY.contains(error.getCode()));
    }
    return failure instanceof MongoServerException
        && !(failure instanceof MongoWriteConcernException)
        && !isTransient(failure)
        && !failure.hasErrorLabel(MongoException.UNKNOWN_TRANSACTION_COMMIT_RESULT_LABEL)
        && !TEMPORARY.contains(failure.getCode());
  }

  /** The failure in a user's words, to follow the colon of a message. */
  public static String reason(MongoException failure) {
    if (failure instanceof MongoTimeoutException) {
      return "the server cannot be reached (" + connectionErrorIn(failure.getMessage()) + ").";
    }
    if (failure instanceof MongoSecurityException) {
      return "the server refused the login. Check the user, the password and authSource.";
    }
    Optional<BulkWriteError> first = firstError(failure);
    if (first.isPresent()) {
      return first.get().getMessage();
    }
    if (failure instanceof MongoWriteConcernException) {
      return UNCONFIRMED
          + ((MongoWriteConcernException) failure).getWriteConcernError().getMessage();
    }
    return innermostCauseIn(
        failure instanceof MongoCommandException
            ? ((MongoCommandException) failure).getErrorMessage()
            : failure.getMessage());
  }

  /**
   * When no server can be reached, the driver's exception has no cause. Only its text, a dump of
   * each server's state, says why. The result is only shown, and decides nothing.
   */
  private static String connectionErrorIn(@Nullable String message) {
    Matcher causes =
        Pattern.compile("(?:exception=|caused by )\\{([^}]*)").matcher(String.valueOf(message));
    String last = "no suitable member";
    while (causes.find()) {
      last = causes.group(1).replaceFirst("^[\\w.]+\\.(?=[A-Z])", "");
    }
    return last;
  }

  /** The server sends a chain of causes as one string. */
  private static String innermostCauseIn(@Nullable String message) {
    return String.valueOf(message).replaceFirst("(?s).*:: caused by :: ", "");
  }
}
