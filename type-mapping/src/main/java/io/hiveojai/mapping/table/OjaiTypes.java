package io.hiveojai.mapping.table;

import io.hiveojai.document.Limits;
import io.hiveojai.document.schema.Shape;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.ojai.Value.Type;

/** The OJAI type of each Hive type. */
final class OjaiTypes {
  private OjaiTypes() {}

  /** Throws {@link IllegalArgumentException} for a type that documents cannot hold. */
  static Shape shapeOf(ObjectInspector type, int enclosingLevels, Dialect dialect) {
    if (type instanceof PrimitiveObjectInspector) {
      return scalar((PrimitiveObjectInspector) type);
    }
    if (enclosingLevels == Limits.NESTING) {
      throw new IllegalArgumentException(
          "nests deeper than the limit of " + Limits.NESTING + " levels.");
    }
    int levels = enclosingLevels + 1;
    switch (type.getCategory()) {
      case LIST:
        return Shape.arrayOf(
            shapeOf(((ListObjectInspector) type).getListElementObjectInspector(), levels, dialect));
      case MAP:
        MapObjectInspector map = (MapObjectInspector) type;
        Type key = shapeOf(map.getMapKeyObjectInspector(), levels, dialect).type();
        if (!key.isScalar()) {
          throw new IllegalArgumentException("has a map whose keys are not of a primitive type.");
        }
        return Shape.mapOf(shapeOf(map.getMapValueObjectInspector(), levels, dialect));
      case STRUCT:
        return struct((StructObjectInspector) type, levels, dialect);
      default:
        throw unsupported(type);
    }
  }

  private static Shape struct(StructObjectInspector type, int levels, Dialect dialect) {
    Map<String, Shape> members = new LinkedHashMap<>();
    for (StructField member : type.getAllStructFieldRefs()) {
      Shape shape = shapeOf(member.getFieldObjectInspector(), levels, dialect);
      if (members.put(keyOf(member, type, dialect), shape) != null) {
        throw new IllegalArgumentException(
            "has two struct members named " + member.getFieldName() + ".");
      }
    }
    return Shape.struct(members);
  }

  /**
   * A store's columns are named after the keys that are written. For a JSON table the name is
   * enough.
   */
  private static String keyOf(StructField member, StructObjectInspector struct, Dialect dialect) {
    String name = member.getFieldName();
    return dialect.hasTypedValues() ? dialect.keyToWrite(name, struct) : name;
  }

  private static Shape scalar(PrimitiveObjectInspector type) {
    switch (type.getPrimitiveCategory()) {
      case BOOLEAN:
        return Shape.of(Type.BOOLEAN);
      case BYTE:
        return Shape.of(Type.BYTE);
      case SHORT:
        return Shape.of(Type.SHORT);
      case INT:
        return Shape.of(Type.INT);
      case LONG:
        return Shape.of(Type.LONG);
      case FLOAT:
        return Shape.of(Type.FLOAT);
      case DOUBLE:
        return Shape.of(Type.DOUBLE);
      case DECIMAL:
        return Shape.decimal(type.precision(), type.scale());
      case STRING:
      case CHAR:
      case VARCHAR:
        return Shape.of(Type.STRING);
      case BINARY:
        return Shape.of(Type.BINARY);
      case DATE:
        return Shape.of(Type.DATE);
      case TIMESTAMP:
        return Shape.of(Type.TIMESTAMP);
      default:
        throw unsupported(type);
    }
  }

  private static IllegalArgumentException unsupported(ObjectInspector type) {
    return new IllegalArgumentException(
        "uses "
            + type.getTypeName().toUpperCase(Locale.ROOT)
            + ", which has no OJAI type. Declare it as another type; STRING reads any value.");
  }
}
