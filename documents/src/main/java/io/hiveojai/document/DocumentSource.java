package io.hiveojai.document;

/** A document that can give its fields to a sink, any number of times. */
public interface DocumentSource<E extends Exception> {
  /** Pushes the document's fields, and ends the sink. */
  void push(MapSink sink) throws E;
}
