package io.hiveojai.hive.table;

import io.hiveojai.document.FieldNames;
import io.hiveojai.mapping.table.Property;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.store.TablePath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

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

  static final Property<WriteMode> WRITE_MODE =
      Property.choice("ojai.write.mode", WriteMode.REPLACE);

  static final List<Property<?>> ALL = all();

  /** What INSERT does with an id that exists. */
  enum WriteMode {
    REPLACE
  }

  private DocumentProperties() {}

  private static List<Property<?>> all() {
    List<Property<?>> all = new ArrayList<>(TableMapping.PROPERTIES);
    all.addAll(Arrays.asList(PATH, ID_COLUMN, STORE, TABLE_UUID, WRITE_MODE));
    return Collections.unmodifiableList(all);
  }

  private static String parseStore(String uri) {
    if (uri.trim().isEmpty()) {
      throw new IllegalArgumentException("it is empty.");
    }
    if (uri.matches("(?s)[^/]*//[^/@:]*:.*@.*") && !uri.matches("(?s)[^/]*//[^/@]*:\\d+/.*")) {
      throw new IllegalArgumentException(
          "it holds a password, which Hive would show to every user. Put credentials into a Hadoop"
              + " credential provider.");
    }
    return uri.trim();
  }
}
