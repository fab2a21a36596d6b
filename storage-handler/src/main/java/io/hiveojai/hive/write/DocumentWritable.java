package io.hiveojai.hive.write;

import io.hiveojai.compat.InMemoryWritable;
import io.hiveojai.document.ByteBuilder;

/** Carries an encoded document from the SerDe to the writer. */
public final class DocumentWritable extends InMemoryWritable {
  ByteBuilder id = new ByteBuilder();
  ByteBuilder fields = new ByteBuilder();
}
