package io.hiveojai.store.mongodb.staging;

import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.mongodb.id.BsonIdKind;
import io.hiveojai.store.write.Editor;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.io.WritableUtils;

/** What one writer staged, as its task hands it to the commit. Immutable. */
public final class MongoPart {
  /** How a part's documents are applied. */
  public enum Kind {
    DOCUMENTS,

    /**
     * Documents of which some have a top-level $ key, which a replacement takes for an operator.
     */
    LITERALS,
    DELETIONS,

    /** Nothing is written, but the documents must not have changed. */
    CHECKS
  }

  /** What the part knows of the documents as they were when it was staged. */
  public enum Basis {
    /** Nothing, as for plain deletions, and for all parts that the first release wrote. */
    NONE,

    /** It has the documents that it replaces, but does not depend on them. */
    KNOWN,

    /** It has them, and depends on the fields that it read and on those that it changes. */
    REQUIRED
  }

  public final Kind kind;
  public final Basis basis;

  /** The new documents. For deletions and checks, each id with the fields that were read. */
  public final StagedDocuments documents;

  /** The stored documents that the new ones replace. */
  public final StagedDocuments originals;

  /** See {@link Editor#dependencies}. */
  public final List<List<String>> dependencies;

  /** Includes the ids of its documents. For a large part it is the range that spans them. */
  public final IdSet ids;

  /** The kinds of id in the collection at staging. They decided the BSON types of new ids. */
  public final Set<BsonIdKind> idKinds;

  public MongoPart(
      Kind kind,
      Basis basis,
      StagedDocuments documents,
      StagedDocuments originals,
      List<List<String>> dependencies,
      IdSet ids,
      Set<BsonIdKind> idKinds) {
    this.kind = kind;
    this.basis = basis;
    this.documents = documents;
    this.originals = originals;
    this.dependencies = Collections.unmodifiableList(dependencies);
    this.ids = ids;
    this.idKinds = Collections.unmodifiableSet(idKinds);
  }

  public boolean hasNewDocuments() {
    return kind == Kind.DOCUMENTS || kind == Kind.LITERALS;
  }

  public boolean isConditional() {
    return basis == Basis.REQUIRED;
  }

  public static boolean anyOnServer(List<MongoPart> parts) {
    return parts.stream().flatMap(MongoPart::collections).findAny().isPresent();
  }

  public Stream<String> collections() {
    return Stream.of(documents.collection, originals.collection).filter(Objects::nonNull);
  }

  public byte[] encode() throws IOException {
    return Wire.encode(
        out -> {
          out.writeUTF(kind.name());
          documents.write(out);
          originals.write(out);
          ids.write(out);
          out.writeInt(idKinds.size());
          for (BsonIdKind known : idKinds) {
            out.writeUTF(known.name());
          }
          out.writeUTF(basis.name());
          out.writeInt(dependencies.size());
          for (List<String> path : dependencies) {
            WritableUtils.writeStringArray(out, path.toArray(new String[0]));
          }
        });
  }

  public static MongoPart decode(byte[] state) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(state));
    Kind kind = Kind.valueOf(in.readUTF());
    StagedDocuments documents = StagedDocuments.read(in);
    StagedDocuments originals = StagedDocuments.read(in);
    IdSet ids = IdSet.read(in);
    Set<BsonIdKind> idKinds = EnumSet.noneOf(BsonIdKind.class);
    for (int left = in.readInt(); left > 0; left--) {
      idKinds.add(BsonIdKind.valueOf(in.readUTF()));
    }
    Basis basis = Basis.NONE;
    List<List<String>> dependencies = new ArrayList<>();
    // The first release's encoding ends here.
    if (in.available() > 0) {
      basis = Basis.valueOf(in.readUTF());
      for (int left = in.readInt(); left > 0; left--) {
        dependencies.add(Arrays.asList(WritableUtils.readStringArray(in)));
      }
    }
    return new MongoPart(kind, basis, documents, originals, dependencies, ids, idKinds);
  }
}
