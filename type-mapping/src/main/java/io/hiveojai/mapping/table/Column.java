package io.hiveojai.mapping.table;

import io.hiveojai.document.schema.Shape;
import java.util.ArrayList;
import java.util.List;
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

  /** The path's keys up to its first index. */
  public List<String> leadingKeys() {
    List<String> keys = new ArrayList<>();
    while (path != null
        && keys.size() < path.steps().size()
        && path.steps().get(keys.size()) instanceof String) {
      keys.add((String) path.steps().get(keys.size()));
    }
    return keys;
  }

  /** The whole path, or nothing if it has an index. */
  public List<String> keys() {
    List<String> keys = leadingKeys();
    return path != null && keys.size() == path.steps().size() ? keys : new ArrayList<>();
  }

  /** The standard Writable inspector of the column's type. */
  public ObjectInspector type() {
    return type;
  }

  public Shape shape() {
    return shape;
  }
}
