package io.hiveojai.mapping.convert;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.mapping.table.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;

/** Picks the converter of each Hive type. */
public final class Converters {
  private Converters() {}

  public static Converter to(ObjectInspector type, Dialect dialect) {
    return to(type, dialect, Projection.ALL);
  }

  /** The struct members that {@code used} lacks read as NULL. It has their names in Hive. */
  public static Converter to(ObjectInspector type, Dialect dialect, Projection used) {
    switch (type.getCategory()) {
      case LIST:
        return new ToArrayOrLone((ListObjectInspector) type, dialect);
      case MAP:
        return new ToMap((MapObjectInspector) type, dialect);
      case STRUCT:
        return new ToStruct(membersOf((StructObjectInspector) type, dialect, used), dialect);
      default:
        return toScalar((PrimitiveObjectInspector) type, dialect);
    }
  }

  /** The members of a struct, in their order, each with its converter. */
  public static List<Member> membersOf(StructObjectInspector type, Dialect dialect) {
    return membersOf(type, dialect, Projection.ALL);
  }

  private static List<Member> membersOf(
      StructObjectInspector type, Dialect dialect, Projection used) {
    List<Member> members = new ArrayList<>();
    for (StructField field : type.getAllStructFieldRefs()) {
      String name = field.getFieldName();
      Projection within = used.within(name);
      Converter converter =
          within == null ? null : to(field.getFieldObjectInspector(), dialect, within);
      members.add(new Member(dialect.keyToRead(name, type), name, converter));
    }
    return members;
  }

  /**
   * An element that should be an array must be one. Otherwise the point [5.5, 6.5] would read as
   * [[5.5], [6.5]] under a type that is one level too deep.
   */
  public static Converter toElement(ObjectInspector type, Dialect dialect) {
    return type instanceof ListObjectInspector
        ? new ToArray((ListObjectInspector) type, dialect)
        : to(type, dialect);
  }

  private static Converter toScalar(PrimitiveObjectInspector type, Dialect dialect) {
    String name = type.getTypeName().toUpperCase(Locale.ROOT);
    switch (type.getPrimitiveCategory()) {
      case BOOLEAN:
        return new ToBoolean();
      case BYTE:
        return new ToInteger.ToTinyint();
      case SHORT:
        return new ToInteger.ToSmallint();
      case INT:
        return new ToInteger.ToInt();
      case LONG:
        return new ToInteger.ToBigint();
      case FLOAT:
        return new ToFloatingPoint.ToFloat();
      case DOUBLE:
        return new ToFloatingPoint.ToDouble();
      case DECIMAL:
        return new ToDecimal(name, type.precision(), type.scale());
      case STRING:
        return new ToText.ToString();
      case CHAR:
        return new ToText.ToChar(name, ((BaseCharTypeInfo) type.getTypeInfo()).getLength());
      case VARCHAR:
        return new ToText.ToVarchar(name, ((BaseCharTypeInfo) type.getTypeInfo()).getLength());
      case BINARY:
        return new ToBinary(dialect.binaryFormat());
      case DATE:
        return new ToTime.ToDate(dialect.timeFormats());
      case TIMESTAMP:
        return new ToTime.ToTimestamp(dialect.timeFormats());
      default:
        throw new IllegalArgumentException("Cannot convert to " + name);
    }
  }
}
