package io.hiveojai.store.mongodb.bson;

import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import io.hiveojai.store.mongodb.id.BsonIds;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.ByteBuf;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Small operations on BSON documents that the driver lacks. */
public final class BsonDocuments {
  private BsonDocuments() {}

  public static byte[] bytesOf(RawBsonDocument document) {
    ByteBuf buffer = document.getByteBuffer();
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }

  public static int sizeOf(RawBsonDocument document) {
    return document.getByteBuffer().remaining();
  }

  public static BsonDocument treeOf(RawBsonDocument raw) {
    return raw.decode(new BsonDocumentCodec());
  }

  public static RawBsonDocument rawOf(BsonDocument tree) {
    return new RawBsonDocument(tree, new BsonDocumentCodec());
  }

  /** Compares byte for byte. Null stands for an absent document. */
  public static boolean same(@Nullable RawBsonDocument left, @Nullable RawBsonDocument right) {
    if (left == null || right == null) {
      return left == null && right == null;
    }
    return Arrays.equals(bytesOf(left), bytesOf(right));
  }

  /** Whether a query takes the key literally, and not as a path, an operator or an array index. */
  public static boolean isPlainKey(String key) {
    return key.matches("[^.$\\x00]+") && !key.matches("\\d+");
  }

  /** An update pipeline that replaces the document with the value of an expression. */
  public static List<Bson> replaceWith(Object expression) {
    return Collections.singletonList(Aggregates.replaceWith(expression));
  }

  /** Stores the document under its id. A plain replacement would take a $ key for an operator. */
  public static WriteModel<RawBsonDocument> upsertOf(RawBsonDocument document) {
    Bson byId = BsonIds.is(BsonIds.valueIn(document));
    if (document.keySet().stream().noneMatch(key -> key.startsWith("$"))) {
      return new ReplaceOneModel<>(byId, document, new ReplaceOptions().upsert(true));
    }
    List<Bson> literally = replaceWith(new BsonDocument("$literal", document));
    return new UpdateOneModel<>(byId, literally, new UpdateOptions().upsert(true));
  }
}
