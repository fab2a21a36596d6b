package io.hiveojai.store;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.id.IdType;
import org.jspecify.annotations.Nullable;

/**
 * A store that cannot hold every document within {@link io.hiveojai.document.Limits}. Its writers
 * fail on such a document, so a caller that wants to skip it asks beforehand.
 */
public interface LimitedStore extends DocumentStore {
  /** Needs no table and no connection. One thread at a time may use the result. */
  DocumentCheck newDocumentCheck();

  /** Applies the same limits as the store's writers. */
  interface DocumentCheck {
    /**
     * Why the store cannot hold the document, such as "it has 12000000 bytes, more than the limit
     * of 10000000 on HBase". Null if it can.
     *
     * @param fields as for {@link io.hiveojai.store.write.DocumentWriter#put}
     */
    @Nullable String problemWith(IdType idType, ByteBuilder id, ByteBuilder fields);
  }
}
