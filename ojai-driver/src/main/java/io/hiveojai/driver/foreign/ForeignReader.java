package io.hiveojai.driver.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.read.RowStoreReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.KeyedDocument;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;
import org.ojai.store.QueryResult;

/** Reads the documents of some ids, range by range. */
final class ForeignReader extends RowStoreReader<KeyedDocument> {
  private final DocumentDecoder decoder = new DocumentDecoder();
  private final ForeignTable table;
  private final boolean lookUp;
  private final Iterator<IdRange> ranges;
  private final ForeignConnection remote;
  private @Nullable QueryResult result;
  private Iterator<Document> documents = Collections.emptyIterator();
  private IdSet range = IdSet.ALL;

  ForeignReader(ForeignTable table, Split split, Projection projection) throws IOException {
    super(split, projection);
    IdSet ids = IdSet.read(Wire.input(split.state()));
    this.table = table;
    lookUp = ids.isLookUp();
    ranges = ids.ranges().iterator();
    remote = new ForeignConnection(table);
  }

  @Override
  protected @Nullable KeyedDocument fetch() throws IOException {
    try {
      while (documents.hasNext() || ranges.hasNext()) {
        if (!documents.hasNext()) {
          start(ranges.next());
          continue;
        }
        Document document = documents.next();
        if (!document.getId().getType().name().equals(table.idType().name())) {
          throw table.refusal("read", "it has both STRING and BINARY ids.");
        }
        byte[] id = ForeignConnection.idOf(document);
        if (range.hasAny(id, id)) {
          return new KeyedDocument(id, ForeignConnection.fieldsOf(document));
        }
      }
      return null;
    } catch (RuntimeException e) {
      throw table.failure("read", e);
    }
  }

  private void start(IdRange next) {
    range = IdSet.of(Collections.singletonList(next));
    if (lookUp) {
      Document found = remote.find(next.from());
      documents =
          found == null ? Collections.emptyIterator() : Collections.singleton(found).iterator();
      return;
    }
    Query query = remote.connection().newQuery().orderBy(FieldNames.ID);
    bound(query, QueryCondition.Op.GREATER_OR_EQUAL, next.from());
    bound(query, QueryCondition.Op.LESS, next.until());
    closeResult();
    result = remote.documents().find(query.build());
    documents = result.iterator();
  }

  /** Skips a bound of STRING ids that is not valid UTF-8. {@link #fetch} checks each id anyway. */
  private void bound(Query query, QueryCondition.Op op, byte @Nullable [] id) {
    if (id == null || id.length == 0) {
      return;
    }
    QueryCondition condition = remote.connection().newCondition();
    String text = new String(id, UTF_8);
    if (table.idType() == IdType.BINARY) {
      query.where(condition.is(FieldNames.ID, op, ByteBuffer.wrap(id)).build());
    } else if (Arrays.equals(text.getBytes(UTF_8), id)) {
      query.where(condition.is(FieldNames.ID, op, text).build());
    }
  }

  private void closeResult() {
    if (result != null) {
      result.close();
    }
  }

  @Override
  protected int sizeOf(KeyedDocument document) {
    return document.fields().length;
  }

  @Override
  protected byte[] idOf(KeyedDocument document) {
    return document.id().clone();
  }

  @Override
  protected void push(KeyedDocument document, MapSink sink) {
    table.idType().pushField(document.id(), 0, document.id().length, sink);
    decoder.pushFields(document.fields(), 0, document.fields().length, sink);
  }

  @Override
  protected void release() throws IOException {
    try (ForeignConnection last = remote) {
      closeResult();
    }
  }
}
