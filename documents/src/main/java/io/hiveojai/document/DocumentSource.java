package io.hiveojai.document;

/** One document that can be pushed any number of times. */
public interface DocumentSource<E extends Exception> {
  /** Pushes the document's fields, and ends the sink. */
  void push(MapSink sink) throws E;
}
