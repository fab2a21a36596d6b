package io.hiveojai.cli.load;

import com.google.common.collect.Iterables;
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
import java.util.ArrayList;
import java.util.List;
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
  private MapSink fields = encoder;
  private @Nullable String idField;
  private boolean idIsOptional;

  /** An optional id that the first record lacked, so that no later one may have it. */
  private @Nullable String absentId;

  private boolean hasAbsentId;

  /** The first record's keys, until they have been sent. */
  private @Nullable List<String> firstKeys = new ArrayList<>();

  private @Nullable IdType idType;
  private boolean exactly;
  private int ids;
  private boolean hasSecondId;

  /** Without an id type, the first record gives it. */
  RecordEncoder(Reading options, @Nullable IdType idType) {
    this.idType = idType;
    idField = options.id();
    idIsOptional = options.idIsOptional();
    jsonFields =
        options.numbers() == Reading.Numbers.OJAI ? new OjaiNumbers(encoder) : plainNumbers;
  }

  /** Null if the records have no id. */
  @Nullable String idField() {
    return idField;
  }

  /** The index of the id in a CSV header, or -1. */
  int idAmong(List<String> names) throws BadRecord {
    int index = Iterables.indexOf(names, this::isId);
    if (names.isEmpty() || idField == null) {
      return index;
    }
    if (index < 0 && !idIsOptional) {
      throw new BadRecord(
          "no column is named "
              + idField
              + "; they are "
              + Excerpt.of(String.join(", ", names))
              + ". Name the id with --id, another separator with --delimiter, or the columns of a"
              + " file without a header with --columns");
    }
    idField = index < 0 ? names.get(0) : idField;
    idIsOptional = false;
    return Math.max(0, index);
  }

  /** Takes a record whose numbers are yet to get their types. */
  void encodeJson(DocumentSource<BadRecord> record) throws BadRecord {
    fields = jsonFields;
    encode(record);
  }

  void encodeTyped(DocumentSource<BadRecord> record) throws BadRecord {
    fields = encoder;
    encode(record);
  }

  private void encode(DocumentSource<BadRecord> record) throws BadRecord {
    push(record, false);
    // As for a Hive column, a key with the very name goes before one in another letter case.
    if (ids > 1) {
      push(record, true);
      if (ids != 1) {
        throw new BadRecord("it has more than one field " + idField);
      }
    }
    if (idIsOptional && ids == 0) {
      absentId = idField;
      idField = null;
    }
    idIsOptional = false;
    if (hasAbsentId) {
      throw new BadRecord(
          "it has an "
              + absentId
              + ", and the first record has none. Give --stage, or name the id with --id");
    }
    if (idField != null) {
      readId();
    }
  }

  void sendTo(Receiver receiver) throws IOException, BadRecord {
    if (firstKeys != null) {
      receiver.expect(firstKeys);
      firstKeys = null;
    }
    receiver.accept(idType == null ? IdType.STRING : idType, id, encoder.encoded());
  }

  boolean isId(String name) {
    return name.equalsIgnoreCase(idField);
  }

  @Override
  public @Nullable ValueSink field(String name) {
    if (firstKeys != null) {
      firstKeys.add(name);
    }
    if (exactly ? name.equals(idField) : isId(name)) {
      ids++;
      idValue.begin();
      return idSink;
    }
    hasSecondId |= idField != null && name.equals(FieldNames.ID);
    hasAbsentId |= absentId != null && name.equalsIgnoreCase(absentId);
    return fields.field(name);
  }

  @Override
  public void end() {
    fields.end();
  }

  private void push(DocumentSource<BadRecord> record, boolean exactName) throws BadRecord {
    exactly = exactName;
    ids = 0;
    hasSecondId = false;
    hasAbsentId = false;
    if (firstKeys != null) {
      firstKeys.clear();
    }
    encoder.begin();
    try {
      record.push(this);
    } catch (LimitException e) {
      throw new BadRecord(e.getMessage());
    }
  }

  private void readId() throws BadRecord {
    if (ids == 0) {
      throw new BadRecord(
          "it has no "
              + idField
              + (FieldNames.ID.equals(idField) ? ". Name the field that is the id with --id" : ""));
    }
    if (hasSecondId) {
      throw new BadRecord("it has an _id of its own, which " + idField + " would replace");
    }
    decoder.reset(idValue.encoded().array(), 0);
    Type type = Type.valueOf(decoder.readTag());
    id.clear();
    switch (type) {
      case STRING, BINARY -> {
        int length = decoder.readCount();
        id.write(decoder.bytes(), decoder.position(), length);
      }
      case BYTE, SHORT, INT, LONG -> id.writeUtf8(Long.toString(decoder.readSigned()));
      default ->
          throw new BadRecord(
              "its " + idField + " is " + type + ", and an id must be text, an integer or binary");
    }
    if (id.length() == 0 || id.length() > Limits.ID_BYTES) {
      throw new BadRecord(
          "its "
              + idField
              + " has "
              + id.length()
              + " bytes, and an id must have 1 to "
              + Limits.ID_BYTES);
    }
    IdType own = type == Type.BINARY ? IdType.BINARY : IdType.STRING;
    if (idType != null && idType != own) {
      throw new BadRecord("its " + idField + " is " + own + ", but the table's ids are " + idType);
    }
    idType = own;
  }
}
