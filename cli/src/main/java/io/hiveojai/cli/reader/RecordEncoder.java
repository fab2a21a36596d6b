package io.hiveojai.cli.reader;

import com.google.common.collect.Iterables;
import io.hiveojai.cli.input.BadRecordException;
import io.hiveojai.cli.input.DocumentConsumer;
import io.hiveojai.cli.input.ImportException;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.DocumentSource;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.Limits;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.json.PlainNumbers;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** Encodes one record after another, and takes out the field that is its id. */
final class RecordEncoder implements MapSink {
  private final DocumentEncoder encoder = new DocumentEncoder();
  private final PlainNumbers plainNumbers = new PlainNumbers(encoder);
  private final DocumentEncoder idValue = new DocumentEncoder();
  private final PlainNumbers idSink = new PlainNumbers(idValue);
  private final DocumentDecoder decoder = new DocumentDecoder();
  private final ByteBuilder id = new ByteBuilder();
  private final MapSink jsonFields;

  /** The length of the id's name in UTF-8, or -1 if that may depend on its letter case. */
  private final int idBytes;

  /** Null unless the id's name can be a path. A top-level key of that very name still wins. */
  private final @Nullable NestedValueFinder nestedId;

  private final @Nullable IdGenerator generator;
  private FolderFields folderFields = new FolderFields(Map.of());
  private MapSink fields = encoder;
  private @Nullable String idField;
  private boolean idIsOptional;

  /** An optional id that the first record lacked, so that no later one may have it. */
  private @Nullable String absentId;

  private boolean hasAbsentId;

  /**
   * The first record's keys. Null once they have been passed to {@link DocumentConsumer#expect}.
   */
  private @Nullable List<String> firstKeys = new ArrayList<>();

  private @Nullable IdType idType;
  private boolean matchesCase;
  private int idMatches;
  private boolean hasSecondId;

  /** If the id type is null, the first record decides it. */
  RecordEncoder(InputOptions options, @Nullable IdType idType) {
    this.idType = idType;
    idField = options.id();
    idIsOptional = options.idIsOptional();
    nestedId = idField == null ? null : NestedValueFinder.of(idField);
    generator = options.generatesIds() ? new IdGenerator() : null;
    idBytes = idField != null && idField.matches("\\p{ASCII}*") ? idField.length() : -1;
    jsonFields =
        options.numbers() == InputOptions.Numbers.OJAI ? new OjaiNumbers(encoder) : plainNumbers;
  }

  /** Null if the records have no id. */
  @Nullable String idField() {
    return idField;
  }

  /** Whether a record that has no field of the id's name still gets an id. */
  boolean addsIds() {
    return idField != null && (nestedId != null || generator != null);
  }

  /** Gives the following records these fields. */
  void addFields(FolderFields ofFile) {
    folderFields = ofFile;
  }

  /** The index of the id in a CSV header, or -1. */
  int idAmong(List<String> names) throws BadRecordException {
    int index = Iterables.indexOf(names, this::isId);
    if (names.isEmpty() || idField == null || generator != null) {
      return index;
    }
    if (index < 0 && !idIsOptional) {
      throw new BadRecordException(
          String.format(
              "no column is named %s; they are %s. Name the id with --id, another separator with"
                  + " --delimiter, or the columns of a file without a header with --columns",
              idField, Excerpt.of(String.join(", ", names))));
    }
    idField = index < 0 ? names.get(0) : idField;
    idIsOptional = false;
    return Math.max(0, index);
  }

  /** Encodes a JSON record, whose untagged numbers get their types as --numbers says. */
  void encodeJson(DocumentSource<BadRecordException> record) throws BadRecordException {
    fields = jsonFields;
    encode(record);
  }

  void encodeTyped(DocumentSource<BadRecordException> record) throws BadRecordException {
    fields = encoder;
    encode(record);
  }

  private void encode(DocumentSource<BadRecordException> record) throws BadRecordException {
    push(record, false);
    // If several keys match the id in any letter case, the one that matches exactly wins.
    if (idMatches > 1) {
      push(record, true);
      if (idMatches != 1) {
        throw new BadRecordException("it has more than one field " + idField);
      }
    }
    if (idIsOptional && idMatches == 0) {
      absentId = idField;
      idField = null;
    }
    idIsOptional = false;
    if (hasAbsentId) {
      throw new BadRecordException(
          "it has an %s, and the first record has none. Give --stage, or name the id with --id"
              .formatted(absentId));
    }
    if (idField != null) {
      readId();
    }
  }

  void sendTo(DocumentConsumer consumer) throws IOException, BadRecordException {
    if (firstKeys != null) {
      consumer.expect(firstKeys);
      firstKeys = null;
    }
    try {
      consumer.accept(idType == null ? IdType.STRING : idType, id, encoder.encoded());
    } catch (IOException e) {
      throw new ImportException(e.getMessage(), e);
    }
  }

  boolean isId(String name) {
    return name.equalsIgnoreCase(idField);
  }

  @Override
  public @Nullable ValueSink field(String name) {
    if (firstKeys != null) {
      firstKeys.add(name);
    }
    folderFields.noteOwnField(name);
    if (matchesCase ? name.equals(idField) : isId(name)) {
      idMatches++;
      idValue.begin();
      return idSink;
    }
    hasSecondId |= idField != null && name.equals(FieldNames.ID);
    hasAbsentId |= absentId != null && name.equalsIgnoreCase(absentId);
    return fields.field(name);
  }

  /** Makes no String of a key that is too long or too short to matter here. */
  @Override
  public @Nullable ValueSink field(byte[] name, int offset, int length) {
    return firstKeys == null && !mayBeId(length) && !folderFields.mayHaveName(length)
        ? fields.field(name, offset, length)
        : field(new String(name, offset, length, StandardCharsets.UTF_8));
  }

  private boolean mayBeId(int bytes) {
    return idBytes < 0 || bytes == idBytes || bytes == FieldNames.ID.length();
  }

  @Override
  public void end() {
    // Records without an id are for a stage table, which has partitions for these values.
    if (idField != null && !(idIsOptional && idMatches == 0)) {
      folderFields.addTo(this);
    }
    fields.end();
  }

  private void push(DocumentSource<BadRecordException> record, boolean exactName)
      throws BadRecordException {
    matchesCase = exactName;
    idMatches = 0;
    hasSecondId = false;
    hasAbsentId = false;
    if (firstKeys != null) {
      firstKeys.clear();
    }
    folderFields.beginRecord();
    encoder.begin();
    try {
      record.push(this);
    } catch (LimitException e) {
      throw new BadRecordException(e.getMessage());
    }
  }

  private void readId() throws BadRecordException {
    id.clear();
    if (idMatches == 0 && generator != null) {
      generator.writeNext(id);
      requireIdType(IdType.STRING);
      return;
    }
    int nested =
        idMatches > 0 || nestedId == null
            ? NestedValueFinder.ABSENT
            : nestedId.find(encoder.encoded());
    if (idMatches == 0 && nested == NestedValueFinder.ABSENT) {
      String hint =
          FieldNames.ID.equals(idField)
              ? ". Name the field that is the id with --id, or give --generate-ids"
              : "";
      throw new BadRecordException("it has no " + idField + hint);
    }
    if (hasSecondId) {
      throw new BadRecordException("it has an _id of its own, which " + idField + " would replace");
    }
    decoder.reset((idMatches > 0 ? idValue : encoder).encoded().array(), Math.max(0, nested));
    Type type = Type.valueOf(decoder.readTag());
    switch (type) {
      case STRING, BINARY -> {
        int length = decoder.readCount();
        id.write(decoder.bytes(), decoder.position(), length);
      }
      case BYTE, SHORT, INT, LONG -> id.writeUtf8(Long.toString(decoder.readSigned()));
      default ->
          throw new BadRecordException(
              "its " + idField + " is " + type + ", and an id must be text, an integer or binary");
    }
    if (id.length() == 0 || id.length() > Limits.ID_BYTES) {
      throw new BadRecordException(
          "its %s has %s bytes, and an id must have 1 to %s"
              .formatted(idField, id.length(), Limits.ID_BYTES));
    }
    requireIdType(type == Type.BINARY ? IdType.BINARY : IdType.STRING);
  }

  private void requireIdType(IdType own) throws BadRecordException {
    if (idType != null && idType != own) {
      throw new BadRecordException(
          "its " + idField + " is " + own + ", but the table's ids are " + idType);
    }
    idType = own;
  }
}
