package io.hiveojai.mapping.table;

import io.hiveojai.document.Shape;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** A Hive column and the document field that it stands for. */
public final class Column {
  private final String name;
  private final String field;
  private final ObjectInspector type;
  private final Shape shape;

  Column(String name, String field, ObjectInspector type, Shape shape) {
    this.name = name;
    this.field = field;
    this.type = type;
    this.shape = shape;
  }

  public String name() {
    return name;
  }

  public String field() {
    return field;
  }

  /** The standard Writable inspector of the column's type. */
  public ObjectInspector type() {
    return type;
  }

  public Shape shape() {
    return shape;
  }
}
