package io.hiveojai.cloud;

import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A folder on disk behind the REST API of Azure Data Lake Storage. A file is visible from when it
 * is created, and has the bytes that were flushed. A rename is atomic, and can be conditional.
 */
public final class FakeAzure extends FakeServer {
  public static final String CONTAINER = "abfs://tables@test.invalid";

  /** The same files, in an account that has no hierarchical namespace. */
  public static final String FLAT_CONTAINER = "abfs://flat@test.invalid";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  private final Path root;
  private final Map<Path, Map<Long, byte[]>> unflushed = new HashMap<>();
  private final Map<Path, Long> changes = new HashMap<>();

  public FakeAzure(Path root) throws IOException {
    this.root = root;
  }

  @Override
  public Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    settings.put("fs.azure.abfs.endpoint", address());
    settings.put("fs.azure.always.use.https", "false");
    settings.put("fs.azure.account.key", "dGVzdA==");
    return settings;
  }

  @Override
  void answer(Call call) throws IOException {
    // The path starts with the account and the container.
    Path file = root.resolve(Call.find("^/[^/]*/[^/]*/+(.*)", call.path));
    String action = call.parameter("action");
    String expected = call.header("If-Match");
    if (action.equals("getAccessControl")) {
      call.reply(call.path.matches("/[^/]*/flat.*") ? 400 : 200);
    } else if (call.method.equals("GET") && call.parameter("resource").equals("filesystem")) {
      list(call, root.resolve(call.parameter("directory").replaceFirst("^/", "")));
    } else if (!expected.isEmpty() && Files.exists(file) && !expected.equals(etagOf(file))) {
      refuse(call, 412, "ConditionNotMet");
    } else if (call.method.equals("PUT") && action.isEmpty()) {
      create(call, file);
    } else if (!Files.exists(file)) {
      refuse(call, 404, "PathNotFound");
    } else if (action.equals("append")) {
      unflushedOf(file).put(Long.valueOf(call.parameter("position")), call.body);
      call.reply(202);
    } else if (action.equals("flush")) {
      flush(call, file);
    } else if (call.method.equals("DELETE")) {
      delete(call, file);
    } else if (call.method.equals("GET")) {
      call.replyWithRangeOf(Files.readAllBytes(file));
    } else {
      call.with("x-ms-resource-type", Files.isDirectory(file) ? "directory" : "file")
          .with("Content-Length", Files.size(file))
          .with("Last-Modified", timeOf(file))
          .with("ETag", etagOf(file))
          .reply(200);
    }
  }

  private void create(Call call, Path file) throws IOException {
    String renamed = URLDecoder.decode(call.header("x-ms-rename-source"), "UTF-8");
    Path source = root.resolve(Call.find("^/[^/]*/(.*)", renamed));
    if (!Files.exists(source)) {
      refuse(call, 404, "SourcePathNotFound");
    } else if (Files.exists(file) && !call.header("If-None-Match").isEmpty()) {
      refuse(call, 409, "PathAlreadyExists");
    } else if (call.parameter("resource").equals("directory")) {
      Files.createDirectories(file);
      call.reply(201);
    } else if (renamed.isEmpty()) {
      Files.createDirectories(file.getParent());
      Files.write(file, new byte[0]);
      unflushed.remove(file);
      changed(call, file).reply(201);
    } else if (!Files.exists(file.getParent())) {
      refuse(call, 404, "RenameDestinationParentPathNotFound");
    } else if (source.toString().endsWith(".ojai")) {
      refuse(call, 400, "NoTestMayRenameADataFile");
    } else {
      Files.move(source, file);
      changed(call, file).reply(201);
    }
  }

  private void flush(Call call, Path file) throws IOException {
    Map<Long, byte[]> pieces = unflushedOf(file);
    for (byte[] piece; (piece = pieces.remove(Files.size(file))) != null; ) {
      Files.write(file, piece, StandardOpenOption.APPEND);
    }
    if (Files.size(file) == Long.parseLong(call.parameter("position"))) {
      changed(call, file).reply(200);
    } else {
      refuse(call, 400, "InvalidFlushPosition");
    }
  }

  private static void delete(Call call, Path file) throws IOException {
    if (call.parameter("recursive").equals("true")) {
      try (Stream<Path> all = Files.walk(file)) {
        all.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    } else if (!file.toFile().delete()) {
      refuse(call, 409, "DirectoryNotEmpty");
      return;
    }
    call.reply(200);
  }

  private void list(Call call, Path folder) throws IOException {
    if (!Files.exists(folder)) {
      refuse(call, 404, "PathNotFound");
      return;
    }
    List<String> entries = new ArrayList<>();
    try (Stream<Path> children =
        Files.isDirectory(folder) ? Files.list(folder) : Stream.of(folder)) {
      for (Path child : (Iterable<Path>) children.sorted()::iterator) {
        entries.add(
            String.format(
                "{'name':'%s','isDirectory':%b,'contentLength':%d,'lastModified':'%s','etag':'%s'}",
                root.relativize(child),
                Files.isDirectory(child),
                Files.size(child),
                timeOf(child),
                etagOf(child)));
      }
    }
    call.reply(200, "{'paths':" + entries + "}");
  }

  private Map<Long, byte[]> unflushedOf(Path file) {
    return unflushed.computeIfAbsent(file, any -> new HashMap<>());
  }

  private Call changed(Call call, Path file) {
    changes.merge(file, 1L, Long::sum);
    return call.with("ETag", etagOf(file));
  }

  private String etagOf(Path file) {
    return "0x" + changes.getOrDefault(file, 0L);
  }

  private static String timeOf(Path file) throws IOException {
    return TIME.format(Files.getLastModifiedTime(file).toInstant());
  }

  private static void refuse(Call call, int status, String code) throws IOException {
    call.reply(status, "{'error':{'code':'" + code + "','message':'" + code + "'}}");
  }
}
