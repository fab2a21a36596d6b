package io.hiveojai.hive.plan;

import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.PropertiesCodec;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.DocumentTable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/**
 * A table as one statement sees it: its definition, the document table's UUID and version, and
 * notes, which are further named values. It travels to tasks as a single string, because Hive mixes
 * the properties of the tables in one job.
 */
public final class PlannedTable {
  /** The job property with the plan of a scan. Hive sets it anew before each table's splits. */
  static final String SCAN_KEY = "hiveojai.scan";

  private static final String UUID_NOTE = "planned.uuid";
  private static final String VERSION_NOTE = "planned.version";

  private final Map<String, String> values;
  private final TableSpec spec;
  private final TableAddress address;

  private PlannedTable(Map<String, String> values) throws IOException {
    this.values = values;
    try {
      spec = TableSpec.of(new TableProperties(values));
      address = spec.address();
    } catch (DefinitionException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  static PlannedTable of(TableSpec spec, UUID uuid, long version) throws IOException {
    Map<String, String> values = spec.essentials();
    values.put(UUID_NOTE, uuid.toString());
    values.put(VERSION_NOTE, Long.toString(version));
    return new PlannedTable(values);
  }

  public static PlannedTable ofScan(JobConf job) throws IOException {
    String packed = job.get(SCAN_KEY);
    if (packed == null) {
      throw new IOException(
          "Cannot read a document table without its storage handler. Create it with STORED BY.");
    }
    return unpack(packed);
  }

  public static PlannedTable unpack(String packed) throws IOException {
    return new PlannedTable(PropertiesCodec.unpack(packed));
  }

  public String pack() throws IOException {
    return PropertiesCodec.pack(values);
  }

  public PlannedTable withNote(String name, String text) throws IOException {
    Map<String, String> more = new HashMap<>(values);
    more.put(name, text);
    return new PlannedTable(more);
  }

  PlannedTable atVersion(long version) throws IOException {
    return withNote(VERSION_NOTE, Long.toString(version));
  }

  public boolean hasNote(String name) {
    return values.containsKey(name);
  }

  String note(String name) {
    return Objects.requireNonNull(values.get(name), name);
  }

  public TableSpec spec() {
    return spec;
  }

  public UUID uuid() {
    return UUID.fromString(note(UUID_NOTE));
  }

  public long version() {
    return Long.parseLong(note(VERSION_NOTE));
  }

  /** Fails if the document table has been dropped since. */
  public DocumentTable open(Configuration conf) throws IOException {
    return address.open(uuid(), conf).expecting(spec.idType());
  }
}
