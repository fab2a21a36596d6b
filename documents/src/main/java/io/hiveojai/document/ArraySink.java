package io.hiveojai.document;

/** Receives the elements of one array, each complete before the next begins. */
public interface ArraySink {
  /** Returns the sink for the next element. */
  ValueSink element();

  void end();
}
