package io.hiveojai.hive.table;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.mapping.table.IndexPaths;
import io.hiveojai.mapping.table.Property;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.provider.Stores;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.Table;

/** The properties of a document table. */
public final class DocumentProperties {
  public static final Property<TablePath> PATH =
      Property.of(TablePath::parse, "maprdb.table.name", "ojai.table.name");

  public static final Property<String> ID_COLUMN =
      Property.of(name -> FieldNames.fold(name.trim()), "maprdb.column.id", "ojai.column.id");

  /** Also a Hive setting, which gives the default. CREATE records the store it chose. */
  public static final Property<String> STORE =
      Property.of(DocumentProperties::parseStore, "ojai.store");

  /** The document table that CREATE made or found. Set by CREATE, never by the user. */
  public static final Property<UUID> TABLE_UUID = Property.of(UUID::fromString, "ojai.table.uuid");

  /** This and the retention are kept in the store, and so hold for every Hive table over it. */
  public static final Property<Integer> BUCKETS =
      Property.of(DocumentProperties::parseBuckets, "ojai.buckets");

  public static final Property<Duration> RETENTION =
      Property.of(DocumentProperties::parseRetention, "ojai.retention");

  /** The paths as they were typed. {@link TableSpec#options} has the fields that they mean. */
  public static final Property<List<List<String>>> INDEXES =
      Property.of(IndexPaths::parse, "ojai.indexes");

  /** The ids at which a new table is divided. Only the CREATE that makes it reads this. */
  public static final Property<List<String>> SPLITS =
      Property.of(DocumentProperties::parseSplits, "ojai.splits");

  /** Makes the Hive table a read-only view of the past. */
  public static final Property<AsOf> AS_OF = Property.of(AsOf::parse, "ojai.as.of");

  /** Setting this with ALTER TABLE restores an earlier version. The property is not kept. */
  public static final Property<AsOf> RESTORE = Property.of(AsOf::parse, "ojai.restore");

  static final Property<WriteMode> WRITE_MODE =
      Property.choice("ojai.write.mode", WriteMode.REPLACE);

  static final List<Property<?>> ALL = all();

  private static final int MOST_BUCKETS = 1024;
  private static final Pattern TIME_SPAN =
      Pattern.compile("(?i)([1-9]\\d{0,4}) *(h|hours?|d|days?)");

  private DocumentProperties() {}

  /** The table's properties, SerDe properties and columns, as Hive would give them to a SerDe. */
  public static TableProperties of(Table table) {
    return TableProperties.of(new org.apache.hadoop.hive.ql.metadata.Table(table).getMetadata());
  }

  /** Whether a Hive table was created with the document table of this UUID. */
  public static boolean hasUuid(Table table, UUID documents) {
    return documents.toString().equals(table.getParameters().get(TABLE_UUID.name()));
  }

  private static List<Property<?>> all() {
    List<Property<?>> all = new ArrayList<>(TableMapping.PROPERTIES);
    all.addAll(
        Arrays.asList(
            PATH,
            ID_COLUMN,
            STORE,
            TABLE_UUID,
            BUCKETS,
            RETENTION,
            INDEXES,
            SPLITS,
            AS_OF,
            WRITE_MODE));
    return Collections.unmodifiableList(all);
  }

  private static String parseStore(String uri) {
    if (uri.trim().isEmpty()) {
      throw new IllegalArgumentException("it is empty.");
    }
    if (Stores.holdsPassword(uri)) {
      throw new IllegalArgumentException(
          "it holds a password, which Hive would show to every user. " + Stores.PASSWORD_REMEDY);
    }
    return uri.trim();
  }

  private static List<String> parseSplits(String text) {
    List<String> ids =
        Arrays.stream(text.split(",", -1)).map(String::trim).collect(Collectors.toList());
    if (ids.contains("") || new HashSet<>(ids).size() < ids.size()) {
      throw new IllegalArgumentException(
          Excerpt.quoted(text) + " is not a list of different ids, such as 'g,n,t'.");
    }
    return ids;
  }

  private static int parseBuckets(String text) {
    int buckets = text.trim().matches("\\d{1,4}") ? Integer.parseInt(text.trim()) : 0;
    if (buckets < 1 || buckets > MOST_BUCKETS) {
      throw new IllegalArgumentException(
          Excerpt.quoted(text) + " is not a whole number from 1 to " + MOST_BUCKETS + ".");
    }
    return buckets;
  }

  private static Duration parseRetention(String text) {
    Matcher span = TIME_SPAN.matcher(text.trim());
    if (!span.matches()) {
      throw new IllegalArgumentException(
          Excerpt.quoted(text)
              + " is not a whole number of hours or days, such as '12h' or '30d'.");
    }
    long count = Long.parseLong(span.group(1));
    return FieldNames.fold(span.group(2)).startsWith("h")
        ? Duration.ofHours(count)
        : Duration.ofDays(count);
  }
}
