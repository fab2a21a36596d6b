package io.hiveojai.cloud;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/**
 * One bucket behind the JSON API of Google Cloud Storage. An object appears when its upload ends,
 * and only if its generation is then the one that the upload named. Nothing can be copied.
 */
public final class FakeGcs extends FakeServer {
  public static final String BUCKET = "gs://tables";

  private static final String OBJECTS = "/storage/v1/b/tables/o";

  private final NavigableMap<String, Stored> objects = new ConcurrentSkipListMap<>();
  private final Map<String, Upload> uploads = new HashMap<>();
  private long lastGeneration;

  public FakeGcs() throws IOException {}

  @Override
  public Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    settings.put("fs.gs.storage.root.url", "http://" + address() + "/");
    settings.put("fs.gs.auth.type", "UNAUTHENTICATED");
    settings.put("fs.gs.max.requests.per.batch", "1");
    return settings;
  }

  /** The names of the objects in a folder of the bucket, without the markers of folders. */
  public List<String> objectsIn(String folder) {
    return objects.keySet().stream()
        .filter(name -> name.startsWith(folder + "/") && !name.endsWith("/"))
        .collect(Collectors.toList());
  }

  @Override
  void answer(Call call) throws IOException {
    String name = Call.find(OBJECTS + "/(.*)", call.path);
    Stored object = objects.get(name);
    String wanted = call.parameter("generation");
    if (call.path.startsWith("/upload")) {
      upload(call);
    } else if (call.path.equals(OBJECTS)) {
      list(call);
    } else if (call.method.equals("POST")) {
      refuse(call, 400, "invalid");
    } else if (name.isEmpty()) {
      call.reply(
          200,
          "{'name':'tables','timeCreated':'"
              + Instant.EPOCH
              + "','updated':'"
              + Instant.EPOCH
              + "'}");
    } else if (object == null || !isAt(name, wanted)) {
      refuse(call, 404, "notFound");
    } else if (!isAt(name, call.parameter("ifGenerationMatch"))) {
      refuse(call, 412, "conditionNotMet");
    } else if (call.method.equals("DELETE")) {
      objects.remove(name);
      call.reply(204);
    } else if (call.parameter("alt").equals("media")) {
      call.with("x-goog-generation", object.generation).replyWithRangeOf(object.content);
    } else {
      call.reply(200, describe(name));
    }
  }

  private void upload(Call call) throws IOException {
    String id = call.parameter("upload_id");
    Upload upload = id.isEmpty() ? new Upload(call) : uploads.get(id);
    if (upload == null) {
      refuse(call, 404, "notFound");
    } else if (id.isEmpty() && call.parameter("uploadType").equals("resumable")) {
      id = UUID.randomUUID().toString();
      uploads.put(id, upload);
      call.with("Location", "http://" + address() + "/upload?upload_id=" + id).reply(200);
    } else if (call.header("Content-Range").endsWith("/*")) {
      upload.content.write(call.body);
      call.with("Range", "bytes=0-" + (upload.content.size() - 1)).reply(308);
    } else if (!isAt(upload.name, upload.ifGeneration)) {
      refuse(call, 412, "conditionNotMet");
    } else {
      // The connector sends only empty objects without a session.
      upload.content.write(uploads.remove(id) == null ? new byte[0] : call.body);
      objects.put(upload.name, new Stored(upload.content.toByteArray(), ++lastGeneration));
      call.reply(200, describe(upload.name));
    }
  }

  private void list(Call call) throws IOException {
    String prefix = call.parameter("prefix");
    boolean flat = call.parameter("delimiter").isEmpty();
    List<String> items = new ArrayList<>();
    Set<String> folders = new TreeSet<>();
    for (String name : objects.subMap(prefix, prefix + Character.MAX_VALUE).keySet()) {
      int end = flat ? 0 : name.indexOf('/', prefix.length()) + 1;
      if (end > 0) {
        folders.add("'" + name.substring(0, end) + "'");
      }
      if (end == 0
          || (end == name.length() && call.parameter("includeTrailingDelimiter").equals("true"))) {
        items.add(describe(name));
      }
    }
    call.reply(200, "{'items':" + items + ",'prefixes':" + folders + "}");
  }

  /** An object that does not exist is at generation 0. */
  private boolean isAt(String name, String generation) {
    Stored object = objects.get(name);
    return generation.isEmpty()
        || Long.parseLong(generation) == (object == null ? 0 : object.generation);
  }

  private String describe(String name) {
    Stored object = Objects.requireNonNull(objects.get(name));
    return String.format(
        "{'bucket':'tables','name':'%s','size':'%d','generation':'%d','metageneration':'1',"
            + "'timeCreated':'%4$s','updated':'%4$s'}",
        name, object.content.length, object.generation, object.time);
  }

  private static void refuse(Call call, int status, String reason) throws IOException {
    call.reply(status, "{'error':{'code':" + status + ",'errors':[{'reason':'" + reason + "'}]}}");
  }

  private static final class Stored {
    final byte[] content;
    final long generation;
    final Instant time = Instant.ofEpochMilli(System.currentTimeMillis());

    Stored(byte[] content, long generation) {
      this.content = content;
      this.generation = generation;
    }
  }

  private static final class Upload {
    final String name;
    final String ifGeneration;
    final ByteArrayOutputStream content = new ByteArrayOutputStream();

    Upload(Call start) throws IOException {
      name = Call.find("\"name\":\"([^\"]*)", new String(start.body, StandardCharsets.UTF_8));
      ifGeneration = start.parameter("ifGenerationMatch");
    }
  }
}
