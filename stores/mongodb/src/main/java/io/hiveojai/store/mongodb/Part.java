package io.hiveojai.store.mongodb;

import io.hiveojai.store.IdRange;
import io.hiveojai.store.IdSet;
import io.hiveojai.store.Wire;
import java.io.DataInput;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.bson.BsonBinary;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;

/** What one writer staged. Immutable. */
final class Part {
  /** How a part's documents are applied. */
  enum Kind {
    DOCUMENTS,

    /** Some have a key that an ordinary replacement would take for an operator. */
    LITERALS,
    DELETIONS
  }

  /** In {@link #reads}, the digest of the stored document; absent if there was none. */
  static final String DIGEST = "was";

  final Kind kind;
  final Shelf documents;
  final Shelf reads;

  /** At least those of its documents. */
  final IdSet ids;

  /** The kinds of id that the collection had, by which the writer chose the types of new ids. */
  final Set<IdKind> idKinds;

  Part(Kind kind, Shelf documents, Shelf reads, IdSet ids, Set<IdKind> idKinds) {
    this.kind = kind;
    this.documents = documents;
    this.reads = reads;
    this.ids = ids;
    this.idKinds = idKinds;
  }

  static BsonBinary digestOf(RawBsonDocument document) {
    return new BsonBinary(UUID.nameUUIDFromBytes(Shelf.bytesOf(document)));
  }

  static Map<byte[], BsonValue> digestsIn(Iterable<RawBsonDocument> documents, Ids ids) {
    Map<byte[], BsonValue> digests = new TreeMap<>(IdRange::compare);
    documents.forEach(document -> digests.put(ids.of(document), digestOf(document)));
    return digests;
  }

  static boolean anyOnServer(List<Part> parts) {
    return parts.stream().flatMap(Part::collections).findAny().isPresent();
  }

  Stream<String> collections() {
    return Stream.of(documents.collection, reads.collection).filter(Objects::nonNull);
  }

  byte[] encode() throws IOException {
    return Wire.encode(
        out -> {
          out.writeUTF(kind.name());
          documents.write(out);
          reads.write(out);
          ids.write(out);
          out.writeInt(idKinds.size());
          for (IdKind known : idKinds) {
            out.writeUTF(known.name());
          }
        });
  }

  static Part decode(byte[] state) throws IOException {
    DataInput in = Wire.input(state);
    Part part =
        new Part(
            Kind.valueOf(in.readUTF()),
            Shelf.read(in),
            Shelf.read(in),
            IdSet.read(in),
            EnumSet.noneOf(IdKind.class));
    for (int left = in.readInt(); left > 0; left--) {
      part.idKinds.add(IdKind.valueOf(in.readUTF()));
    }
    return part;
  }
}
