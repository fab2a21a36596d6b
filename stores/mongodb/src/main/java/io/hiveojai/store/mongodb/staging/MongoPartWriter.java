package io.hiveojai.store.mongodb.staging;

import static io.hiveojai.store.mongodb.bson.BsonDocuments.rawOf;
import static io.hiveojai.store.mongodb.bson.BsonDocuments.treeOf;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.Limits;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.mongodb.bson.BsonDecoder;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.bson.BsonEncoder;
import io.hiveojai.store.mongodb.bson.BsonTypePreserver;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.id.BsonIdKind;
import io.hiveojai.store.mongodb.id.BsonIds;
import io.hiveojai.store.write.BatchEditor;
import io.hiveojai.store.write.BatchWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.KeyedDocument;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Stages one task's rows as BSON. It looks up their stored documents in batches, to learn the BSON
 * types of their ids and values, and to apply an editor.
 */
public final class MongoPartWriter extends BatchWriter {
  private static final long BATCH_BYTES = 1 << 20;

  private final CollectionTable table;
  private final MongoPart.Kind kind;
  private final @Nullable Editor editor;
  private final BatchEditor edits;
  private final BsonIds ids;
  private final EnumSet<BsonIdKind> idKinds;
  private final StagedDocumentsWriter documents;
  private final StagedDocumentsWriter originals;
  private final @Nullable ScanLog scans;
  private final Set<List<String>> dependencies = new LinkedHashSet<>();
  private final Projection read;
  private final BsonEncoder bson = new BsonEncoder();
  private final BsonDecoder decoder;
  private final DocumentEncoder encoder = new DocumentEncoder();
  private @Nullable IdSet written;

  /** Without an editor, the part does not depend on the stored documents. */
  public MongoPartWriter(
      CollectionTable table, WriteId write, MongoPart.Kind kind, @Nullable Editor editor)
      throws IOException {
    super(BATCH_BYTES);
    if (!table.listing.isPlain()) {
      throw table.refusal(
          "write", "it is a view, a time series or a capped collection, which can only be read.");
    }
    this.table = table;
    this.kind = kind;
    this.editor = editor;
    edits = new BatchEditor(editor == null ? (id, stored, given) -> given : editor);
    ids = table.ids();
    idKinds = table.call("write", database -> BsonIdKind.allIn(table.in(database)));
    documents = new StagedDocumentsWriter(table, write);
    originals = new StagedDocumentsWriter(table, write);
    scans = editor == null ? null : ScanLog.of(table);
    if (editor != null) {
      dependencies.addAll(editor.dependencies());
    }
    // With a scan log, keep every field: a scan that starts later can add dependencies.
    read = scans == null ? Projection.of(dependencies) : Projection.ALL;
    decoder = new BsonDecoder(table.idType());
  }

  @Override
  protected void take(List<KeyedDocument> entries) throws IOException {
    Comparator<KeyedDocument> byId = (left, right) -> IdRange.compare(left.id(), right.id());
    IdSet span =
        IdSet.between(
            Collections.min(entries, byId).id(),
            IdRange.successor(Collections.max(entries, byId).id()));
    written = written == null ? span : IdSet.anyOf(Stream.of(written, span)).hull();
    boolean plainIds =
        !table.isCollated() && EnumSet.of(BsonIdKind.of(table.idType())).containsAll(idKinds);
    // No look-up is needed if no stored document can affect what is staged.
    if (editor == null && (kind == MongoPart.Kind.DELETIONS ? plainIds : idKinds.isEmpty())) {
      for (KeyedDocument row : entries) {
        BsonValue form = table.idType() == IdType.STRING ? null : ids.plainForm(row.id());
        addDocument(
            row.id(),
            form,
            row.fields(),
            kind == MongoPart.Kind.DELETIONS ? 0 : row.fields().length);
      }
    } else {
      table.call("write", database -> addAll(KeyedDocument.latestOf(entries), database));
    }
  }

  /** Adds each row with its document as a scan read it, or else as it is now. */
  private Map<byte[], KeyedDocument> addAll(
      NavigableMap<byte[], KeyedDocument> rows, MongoDatabase database) throws IOException {
    if (scans != null) {
      dependencies.addAll(scans.pathsIn(database));
      addFound(scans.documentsIn(database), rows);
    }
    addFound(table.in(database), rows);
    for (KeyedDocument row : rows.values()) {
      addAbsent(row);
    }
    return rows;
  }

  /** Adds the rows that have a document in the collection, and removes them from the map. */
  private void addFound(
      MongoCollection<RawBsonDocument> collection, NavigableMap<byte[], KeyedDocument> rows)
      throws IOException {
    Set<byte[]> asked = new TreeSet<>(rows.navigableKeySet());
    Bson wanted = kind == MongoPart.Kind.DELETIONS && editor == null ? BsonIds.ID_ONLY : null;
    try (MongoCursor<RawBsonDocument> found =
        collection.find(ids.anyOf(asked)).projection(wanted).batchSize(asked.size() + 1).cursor()) {
      while (found.hasNext()) {
        RawBsonDocument stored = found.next();
        byte[] id = ids.of(stored);
        KeyedDocument row = rows.remove(id);
        if (row != null) {
          addStored(row, stored);
        } else if (asked.contains(id)) {
          throw table.refusal(
              "write",
              "ids of two BSON types both read as that of "
                  + table.document(id)
                  + ". Change one of them in MongoDB.");
        }
      }
    }
  }

  /** Gives a new id a type that the collection's ids have, if its text can be read as one. */
  private BsonValue formOfNew(byte[] id) {
    BsonValue other = table.idType() == IdType.STRING ? ids.otherForm(id) : null;
    boolean fits =
        other != null
            && idKinds.contains(BsonIdKind.of(other))
            && (other.isObjectId() || !idKinds.contains(BsonIdKind.STRING));
    return other != null && fits ? other : ids.plainForm(id);
  }

  private void addAbsent(KeyedDocument row) throws IOException {
    ByteBuilder fields = edits.edit(row, null);
    if (kind == MongoPart.Kind.DOCUMENTS) {
      addDocument(row.id(), formOfNew(row.id()), fields.array(), fields.length());
    }
  }

  private void addStored(KeyedDocument row, RawBsonDocument stored) throws IOException {
    if (kind == MongoPart.Kind.DOCUMENTS) {
      addReplacement(row, stored);
      return;
    }
    edits.edit(row, fieldsOf(stored));
    BsonDocument seen = treeOf(stored);
    seen.keySet().removeIf(key -> !key.equals(FieldNames.ID) && read.within(key) == null);
    documents.add(rawOf(seen));
  }

  private void addDocument(byte[] id, @Nullable BsonValue form, byte[] fields, int length)
      throws IOException {
    try {
      RawBsonDocument document = bson.encode(id, form, fields, length, BsonEncoder.NESTING);
      documents.add(BsonEncoder.requireFits(document));
    } catch (BsonEncoder.Unstorable e) {
      throw table.refusal("write", e.explain(table.document(id)));
    }
  }

  /** Values that stay keep their BSON types, and the document may stay as deep as it is. */
  private void addReplacement(KeyedDocument row, RawBsonDocument stored) throws IOException {
    byte[] id = row.id();
    BsonValue form = stored.get(FieldNames.ID);
    ByteBuilder old = fieldsOf(stored);
    try {
      RawBsonDocument reread = bson.encode(id, form, old.array(), old.length(), Limits.NESTING);
      int nesting = Math.max(BsonEncoder.NESTING, bson.nesting());
      ByteBuilder fields = edits.edit(row, old);
      RawBsonDocument edited = bson.encode(id, form, fields.array(), fields.length(), nesting);
      if (!BsonDocuments.same(reread, stored)) {
        BsonValue typed = BsonTypePreserver.apply(treeOf(stored), treeOf(reread), treeOf(edited));
        edited = rawOf(typed.asDocument());
      }
      documents.add(BsonEncoder.requireFits(edited));
      originals.add(stored);
    } catch (BsonEncoder.Unstorable e) {
      throw table.refusal("write", e.explain(table.document(id)));
    }
  }

  private ByteBuilder fieldsOf(RawBsonDocument stored) {
    return encoder.withoutId(
        sink -> {
          decoder.push(stored, sink);
          sink.end();
        });
  }

  @Override
  protected StagedPart finish(List<KeyedDocument> entries, Runnable heartbeat) throws IOException {
    boolean few = written == null;
    if (!entries.isEmpty()) {
      take(entries);
    }
    IdSet all =
        few || written == null ? IdSet.only(KeyedDocument.latestOf(entries).keySet()) : written;
    MongoPart.Basis blind =
        kind == MongoPart.Kind.DOCUMENTS ? MongoPart.Basis.KNOWN : MongoPart.Basis.NONE;
    return new StagedPart(
        new MongoPart(
                bson.hasOperatorKey() ? MongoPart.Kind.LITERALS : kind,
                editor != null ? MongoPart.Basis.REQUIRED : blind,
                documents.finish(),
                originals.finish(),
                new ArrayList<>(dependencies),
                all,
                idKinds)
            .encode());
  }

  @Override
  public void close() throws IOException {
    try (StagedDocumentsWriter last = originals) {
      documents.close();
    }
  }
}
