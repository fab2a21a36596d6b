package io.hiveojai.hive.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.Limits;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.hive.plan.PlannedWrite;
import io.hiveojai.hive.plan.SinkOperation;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.mapping.write.RowEmitter;
import io.hiveojai.mapping.write.RowEmitters;
import io.hiveojai.mapping.write.UnwritableException;
import java.io.IOException;
import java.util.BitSet;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/** Encodes a table's rows as documents, refusing those that no store may hold. */
public final class RowSerializer {
  private final TableSpec spec;
  private final RowEmitters emitters;
  private final boolean carriesOldValues;
  private final DocumentEncoder encoder = new DocumentEncoder();
  private final DocumentWritable document = new DocumentWritable();

  public RowSerializer(TableProperties sink) throws SerDeException {
    SinkOperation operation;
    try {
      operation = PlannedWrite.operationOf(sink);
    } catch (IOException e) {
      throw new SerDeException(e.getMessage(), e);
    }
    spec = operation.takesIdsAlone() ? TableSpec.of(sink).withIdAlone() : TableSpec.of(sink);
    carriesOldValues = operation.takesIdsAlone() && !operation.checked().isEmpty();
    BitSet fields = operation.columns(spec);
    emitters = new RowEmitters(spec.mapping(), column -> fields.get(column.index()));
  }

  /** The result is valid until the next call. */
  public DocumentWritable serialize(Object row, ObjectInspector inspector) throws SerDeException {
    RowEmitter emitter = emitters.of(inspector);
    document.id = idOf(row, emitter);
    if (carriesOldValues) {
      document.fields = ReadCheck.fingerprintOf(row, (StructObjectInspector) inspector);
      return document;
    }
    try {
      emitter.emit(row, encoder.begin());
    } catch (UnwritableException e) {
      throw failure(spec.hiveName() + e.path() + " of " + place(), e);
    } catch (LimitException e) {
      throw failure(place() + " to " + spec.hiveName(), e);
    }
    document.fields = encoder.encoded();
    return document;
  }

  private ByteBuilder idOf(Object row, RowEmitter emitter) throws SerDeException {
    ByteBuilder id;
    try {
      id = emitter.bytesOf(row, spec.idIndex());
    } catch (UnwritableException e) {
      throw failure(spec.hiveName() + "." + spec.idColumn().name(), e);
    }
    if (id == null || id.length() == 0) {
      throw new SerDeException(
          String.format(
              "Cannot write a row to %s: its id column %s is %s. Give each row an id, or leave such"
                  + " rows out with WHERE.",
              spec.hiveName(), spec.idColumn().name(), id == null ? "NULL" : "empty"));
    }
    if (id.length() > Limits.ID_BYTES) {
      throw new SerDeException(
          String.format(
              "Cannot write a row to %s: its id %s has %s bytes, more than the limit of %s.",
              spec.hiveName(), show(id), id.length(), Limits.ID_BYTES));
    }
    return id;
  }

  private String place() {
    return "document " + show(document.id);
  }

  private String show(ByteBuilder id) {
    return spec.idType().show(id.array(), 0, id.length());
  }

  private static SerDeException failure(String what, RuntimeException cause) {
    return new SerDeException("Cannot write " + what + ": " + cause.getMessage() + ".", cause);
  }
}
