package io.hiveojai.store.mongodb.read;

import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.read.Split;
import java.io.DataInput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.io.WritableUtils;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/** What one split reads, as the planner sends it to a task. Immutable. */
final class MongoSplit {
  final IdSet ids;

  /** Selects the documents of a scan. A look-up ignores it, and goes by {@link #ids}. */
  final BsonDocument query;

  /** Top-level keys seen in the collection. The reader excludes those that it does not need. */
  final List<String> keys;

  final boolean inIdOrder;

  /** Whether the primary must serve it, as a secondary may lag. */
  final boolean latest;

  private MongoSplit(
      IdSet ids, BsonDocument query, List<String> keys, boolean inIdOrder, boolean latest) {
    this.latest = latest;
    this.ids = ids;
    this.query = query;
    this.keys = keys;
    this.inIdOrder = inIdOrder;
  }

  static byte[] encode(
      IdSet ids, Bson query, Collection<String> keys, boolean inIdOrder, boolean latest)
      throws IOException {
    return Wire.encode(
        out -> {
          ids.write(out);
          Wire.writeBytes(out, BsonDocuments.bytesOf(BsonDocuments.rawOf(query.toBsonDocument())));
          WritableUtils.writeStringArray(out, keys.toArray(new String[0]));
          out.writeBoolean(inIdOrder);
          out.writeBoolean(latest);
        });
  }

  static MongoSplit decode(Split split) throws IOException {
    DataInput in = Wire.input(split.state());
    return new MongoSplit(
        IdSet.read(in),
        new RawBsonDocument(Wire.readBytes(in)),
        Arrays.asList(WritableUtils.readStringArray(in)),
        in.readBoolean(),
        in.readBoolean());
  }
}
