package io.hiveojai.cli.input;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.util.List;

/** Takes the documents that files hold, in their order. */
public interface DocumentConsumer {
  /** Takes the names in a CSV header or in the first JSON record, before any of its values. */
  default void expect(List<String> fields) {}

  /** The buffers are used again after the call. The id is empty where none was asked for. */
  void accept(IdType idType, ByteBuilder id, ByteBuilder fields)
      throws IOException, BadRecordException;
}
