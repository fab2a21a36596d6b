package io.hiveojai.mapping.table;

import io.hiveojai.document.Shape;
import java.util.Optional;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** A Hive column and the part of a document that it stands for. */
public final class Column {
  private final int index;
  private final String name;
  private final @Nullable FieldPath path;
  private final ObjectInspector type;
  private final Shape shape;

  Column(int index, String name, @Nullable FieldPath path, ObjectInspector type, Shape shape) {
    this.index = index;
    this.name = name;
    this.path = path;
    this.type = type;
    this.shape = shape;
  }

  public int index() {
    return index;
  }

  public String name() {
    return name;
  }

  /** Empty for the column that holds the rest of the document. */
  public Optional<FieldPath> path() {
    return Optional.ofNullable(path);
  }

  /** The standard Writable inspector of the column's type. */
  public ObjectInspector type() {
    return type;
  }

  public Shape shape() {
    return shape;
  }
}
