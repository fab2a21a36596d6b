package io.hiveojai.store.files.objects;

import java.beans.Expression;
import java.io.File;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.retry.RetryPolicy;

/**
 * Calls the AWS SDK that an S3A file system has inside it: version 1 up to Hadoop 3.3, and version
 * 2 after. S3A builds each request, so it has the cluster's encryption, ACL and storage class, and
 * its client has the cluster's credentials and endpoint. The calls are by name, as the JAR is built
 * without either SDK.
 */
final class S3Sdk {
  private static final String REASON = "hive-ojai's conditional writes";
  private static final String IF_NONE_MATCH = "If-None-Match";

  private final FileSystem s3a;
  private final boolean version2;

  /** Whether a PUT may replace an object. */
  enum Put {
    ALWAYS,
    IF_ABSENT
  }

  S3Sdk(FileSystem s3a) {
    this.s3a = s3a;
    version2 = has(s3a, "getS3AInternals");
  }

  /** Before Hadoop 3.3.2, S3A builds no request for others but a PUT. */
  boolean buildsAllRequests() {
    return has(s3a, "getRequestFactory");
  }

  void put(Path file, File content, Put kind) throws Exception {
    if (version2) {
      Object request =
          call(s3a, "newPutObjectRequestBuilder", keyOf(file), content.length(), false);
      if (kind == Put.IF_ABSENT) {
        call(request, "overrideConfiguration", (Consumer<Object>) S3Sdk::addCondition);
      }
      call(client(), "putObject", call(request, "build"), content.toPath());
    } else {
      Object metadata = call(s3a, "newObjectMetadata", content.length());
      Object request = call(s3a, "newPutObjectRequest", keyOf(file), metadata, content);
      if (kind == Put.IF_ABSENT) {
        call(request, "putCustomRequestHeader", IF_NONE_MATCH, "*");
      }
      call(client(), "putObject", request);
    }
  }

  InputStream get(Path file) throws Exception {
    Object response = call(client(), "getObject", request("newGetObjectRequest", file));
    return (InputStream) (version2 ? response : call(response, "getObjectContent"));
  }

  void delete(Path file) throws Exception {
    call(client(), "deleteObject", request("newDeleteObjectRequest", file));
  }

  /** Names the requests of this thread in S3A's audit log, until it is closed. */
  AutoCloseable audit(String operation, Path file) throws Exception {
    return has(s3a, "createSpan")
        ? (AutoCloseable) call(s3a, "createSpan", operation, keyOf(file), "")
        : () -> {};
  }

  /** The HTTP status with which the server refused a request, or 0 for any other failure. */
  int statusOf(Exception failure) throws Exception {
    String getter = version2 ? "statusCode" : "getStatusCode";
    return has(failure, getter) ? (Integer) call(failure, getter) : 0;
  }

  /** Returns the exception that S3A would throw for one of the SDK, and any other as it is. */
  Exception translate(String operation, Path file, Exception failure) throws Exception {
    return has(failure, version2 ? "retryable" : "isRetryable")
        ? (Exception)
            call(s3aClass("S3AUtils"), "translateException", operation, file.toString(), failure)
        : failure;
  }

  /** The cluster's rules for retries, with their pauses for throttling. */
  RetryPolicy newRetryPolicy() throws Exception {
    return (RetryPolicy) call(s3aClass("S3ARetryPolicy"), "new", s3a.getConf());
  }

  private Object client() throws Exception {
    return version2
        ? call(call(s3a, "getS3AInternals"), "getAmazonS3Client", REASON)
        : call(s3a, "getAmazonS3ClientForTesting", REASON);
  }

  private Object request(String maker, Path file) throws Exception {
    Object factory = call(s3a, "getRequestFactory");
    return version2
        ? call(call(factory, maker + "Builder", keyOf(file)), "build")
        : call(factory, maker, keyOf(file));
  }

  private Object keyOf(Path file) throws Exception {
    return call(s3a, "pathToKey", file);
  }

  private Class<?> s3aClass(String name) throws ClassNotFoundException {
    return Class.forName("org.apache.hadoop.fs.s3a." + name, true, s3a.getClass().getClassLoader());
  }

  private static void addCondition(Object overrides) {
    try {
      call(overrides, "putHeader", IF_NONE_MATCH, "*");
    } catch (Exception e) {
      throw new IllegalStateException("Cannot make a PUT conditional with this AWS SDK.", e);
    }
  }

  private static boolean has(Object target, String method) {
    return Arrays.stream(target.getClass().getMethods()).anyMatch(m -> m.getName().equals(method));
  }

  private static Object call(Object target, String method, Object... arguments) throws Exception {
    return new Expression(target, method, arguments).getValue();
  }
}
