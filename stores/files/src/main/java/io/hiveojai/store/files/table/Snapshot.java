package io.hiveojai.store.files.table;

import io.hiveojai.store.files.format.JsonObject;
import java.util.UUID;

/** One version of a table, as its snapshot file of either format describes it. Immutable. */
public final class Snapshot {
  /** Paimon expects a number in this member, and so refuses the file rather than misread it. */
  private static final String FORMAT = "hive-ojai 2";

  private static final String PROPERTIES = "properties";
  private static final String LOST = "hive-ojai.lost";
  private static final String STALE_BEFORE = "staleBefore";

  /** What a commit did. The names are stored. */
  public enum Kind {
    APPEND,
    OVERWRITE,
    /** It changed no document. */
    COMPACT
  }

  public final long id;
  public final long schemaId;

  /** The UUID of the write, by which a second try to commit it finds the first. */
  public final String write;

  public final Kind kind;
  public final long timeMillis;

  /**
   * A compaction that was planned on an earlier snapshot than this must not be committed. It could
   * bring back documents whose deletions have since been forgotten.
   */
  public final long staleBefore;

  final JsonObject json;

  Snapshot(JsonObject json) {
    this.json = json;
    id = json.number("id");
    schemaId = json.number("schemaId");
    write = json.text("commitUser");
    kind = Kind.valueOf(json.text("commitKind"));
    timeMillis = json.number("timeMillis");
    staleBefore = json.number(STALE_BEFORE, 0);
  }

  /** Starts the content of a new snapshot, to which {@link Manifests} adds the files. */
  public static JsonObject header(
      long id, long schemaId, UUID write, Kind kind, long timeMillis, long staleBefore) {
    return new JsonObject()
        .put("version", FORMAT)
        .put("id", id)
        .put("schemaId", schemaId)
        .put("commitUser", write.toString())
        .put("commitKind", kind.name())
        .put("timeMillis", timeMillis)
        .put(STALE_BEFORE, staleBefore);
  }

  /**
   * Makes a header that of a placeholder, which a repair puts in the place of a damaged version.
   *
   * @param shown the version whose files the placeholder lists
   */
  public static JsonObject asLost(JsonObject header, long shown) {
    return header.put(PROPERTIES, new JsonObject().put(LOST, Long.toString(shown)));
  }

  public boolean isLost() {
    return json.has(PROPERTIES) && json.object(PROPERTIES).has(LOST);
  }

  /** Its own id, or for a placeholder that of the version whose files it lists. */
  public long versionShown() {
    return isLost() ? Long.parseLong(json.object(PROPERTIES).text(LOST)) : id;
  }

  boolean isOfFormat1() {
    return !json.has(STALE_BEFORE);
  }
}
