package io.hiveojai.cli.schema;

import io.hiveojai.cli.input.DocumentConsumer;
import io.hiveojai.cli.reader.InputFileReader;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.SchemaInference;
import io.hiveojai.store.id.IdType;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Feeds the documents of files to a {@link SchemaInference}, with each id under its own key. */
public final class FileSchemaInference implements DocumentConsumer {
  private final SchemaInference inference;
  private final InputFileReader reader;
  private final DocumentDecoder decoder = new DocumentDecoder();
  private @Nullable String idKey;

  public FileSchemaInference(SchemaInference inference, InputFileReader reader) {
    this.inference = inference;
    this.reader = reader;
  }

  /** Null if the records have no id. */
  public @Nullable String idKey() {
    return idKey;
  }

  @Override
  public void expect(List<String> fields) {
    String id = reader.idField().orElse(null);
    if (idKey == null) {
      idKey =
          fields.stream()
              .filter(key -> key.equalsIgnoreCase(id))
              .min(Comparator.comparing(key -> !key.equals(id)))
              .orElse(null);
      if (idKey == null && reader.addsIds()) {
        idKey = FieldNames.ID;
        inference.field(idKey);
      }
      fields.forEach(inference::field);
    } else {
      // A later file may spell the id's name in another case.
      fields.stream().filter(key -> !key.equalsIgnoreCase(id)).forEach(inference::field);
    }
  }

  @Override
  public void accept(IdType type, ByteBuilder id, ByteBuilder fields) {
    if (idKey != null) {
      type.push(id.array(), 0, id.length(), inference.field(idKey));
    }
    decoder.pushFields(fields.array(), 0, fields.length(), inference.putMap());
  }
}
