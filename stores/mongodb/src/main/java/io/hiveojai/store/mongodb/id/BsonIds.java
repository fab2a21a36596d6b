package io.hiveojai.store.mongodb.id;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import io.hiveojai.document.FieldNames;
import io.hiveojai.store.id.IdType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bson.BsonBinary;
import org.bson.BsonBinarySubType;
import org.bson.BsonDocument;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Converts between MongoDB's ids, which have any BSON type, and ours, which are text or bytes. One
 * text can stand for two BSON values, such as 7 and "7". They are called its forms.
 */
public final class BsonIds {
  /** The projection that leaves a document only its id. */
  public static final Bson ID_ONLY = Projections.include(FieldNames.ID);

  private static final Pattern OBJECT_ID = Pattern.compile("[0-9a-f]{24}");
  private static final Pattern UUID_TEXT =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final Pattern JSON =
      Pattern.compile("(?s)\\{.*|-?(0|[1-9]\\d*)(\\.\\d+)?(E-?\\d+)?|true|false|null");

  private final IdType type;

  public BsonIds(IdType type) {
    this.type = type;
  }

  static boolean isPlainBinary(BsonValue value) {
    return value.isBinary() && value.asBinary().getType() == BsonBinarySubType.BINARY.getValue();
  }

  public static boolean isUuid(BsonValue value) {
    return value.isBinary()
        && value.asBinary().getType() == BsonBinarySubType.UUID_STANDARD.getValue()
        && value.asBinary().getData().length == 16;
  }

  public static @Nullable BsonValue objectIdOf(String text) {
    return OBJECT_ID.matcher(text).matches() ? new BsonObjectId(new ObjectId(text)) : null;
  }

  /** MongoDB's own JSON for a value. */
  public static String jsonOf(BsonValue value) {
    String wrapped = new BsonDocument("v", value).toJson();
    return wrapped.substring("{\"v\": ".length(), wrapped.length() - 1);
  }

  /** The document's id as text or bytes. It is empty for a view's document that has no id. */
  public byte[] of(BsonDocument document) {
    BsonValue id = document.get(FieldNames.ID);
    if (id == null) {
      return new byte[0];
    }
    return type == IdType.BINARY && isPlainBinary(id)
        ? id.asBinary().getData()
        : textOf(id).getBytes(UTF_8);
  }

  /** The id as a BSON string, or as a binary value in a table with binary ids. */
  public BsonValue plainForm(byte[] id) {
    return type == IdType.BINARY ? new BsonBinary(id) : new BsonString(new String(id, UTF_8));
  }

  /** The value of another BSON type that reads as this id, such as an ObjectId; or null. */
  public @Nullable BsonValue otherForm(byte[] id) {
    String text = new String(id, UTF_8);
    BsonValue other = objectIdOf(text);
    if (UUID_TEXT.matcher(text).matches()) {
      other = new BsonBinary(UUID.fromString(text));
    } else if (other == null && JSON.matcher(text).matches()) {
      try {
        other = BsonDocument.parse("{\"v\": " + text + "}").get("v");
      } catch (RuntimeException notJson) {
        return null;
      }
    }
    boolean canBeId =
        other != null
            && !other.isString()
            && !other.isRegularExpression()
            && other.getBsonType() != BsonType.UNDEFINED
            && !looksLikeOperator(other);
    return canBeId && Arrays.equals(of(new BsonDocument(FieldNames.ID, other)), id) ? other : null;
  }

  /** Selects the documents that these ids could stand for. */
  public Bson anyOf(Collection<byte[]> ids) {
    List<BsonValue> forms = new ArrayList<>();
    for (byte[] id : ids) {
      forms.add(plainForm(id));
      BsonValue other = otherForm(id);
      if (other != null) {
        forms.add(other);
      }
    }
    return among(forms);
  }

  /** The BSON id of a stored or staged document, which always has one. */
  public static BsonValue valueIn(BsonDocument document) {
    return Objects.requireNonNull(document.get(FieldNames.ID));
  }

  public static List<BsonValue> valuesIn(List<RawBsonDocument> documents) {
    return documents.stream().map(BsonIds::valueIn).collect(Collectors.toList());
  }

  public static BsonDocument is(BsonValue id) {
    return new BsonDocument(FieldNames.ID, new BsonDocument("$eq", id));
  }

  public static Bson among(List<BsonValue> ids) {
    return Filters.in(FieldNames.ID, ids);
  }

  /** MongoDB stores no id such as {$gt: 0}, and would run it as an operator in a query. */
  private static boolean looksLikeOperator(BsonValue id) {
    return id.isDocument()
        && id.asDocument().keySet().stream()
            .limit(1)
            .anyMatch(key -> key.startsWith("$") && !key.equals("$ref"));
  }

  private static String textOf(BsonValue id) {
    switch (id.getBsonType()) {
      case STRING:
        return id.asString().getValue();
      case SYMBOL:
        return id.asSymbol().getSymbol();
      case OBJECT_ID:
        return id.asObjectId().getValue().toHexString();
      case DOUBLE:
      case DECIMAL128:
        // To MongoDB, 5.0 and 5 are one id.
        long whole = id.asNumber().longValue();
        Decimal128 exact = id.isDouble() ? null : id.asDecimal128().getValue();
        boolean isWhole =
            exact == null
                ? id.asDouble().getValue() == (double) whole && whole != Long.MAX_VALUE
                : exact.compareTo(new Decimal128(whole)) == 0;
        return isWhole ? Long.toString(whole) : jsonOf(id);
      default:
        return isUuid(id) ? id.asBinary().asUuid().toString() : jsonOf(id);
    }
  }
}
