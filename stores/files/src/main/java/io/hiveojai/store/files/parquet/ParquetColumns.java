package io.hiveojai.store.files.parquet;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.paimon.table.SpecialFields;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.ojai.Value.Type;

/**
 * The columns of a table's schema, which a data file of format 1 has: the id, the overflow, and
 * then one typed column for each top-level field whose name and type allow one. The overflow holds
 * all other fields, encoded.
 */
public final class ParquetColumns {
  private static final String RESERVED_PREFIX = "_ojai_";

  public static final String OVERFLOW = RESERVED_PREFIX + "overflow";
  public static final int ID_COLUMN = 0;
  public static final int OVERFLOW_COLUMN = 1;
  public static final int FIRST_TYPED_COLUMN = 2;
  public static final int TIMESTAMP_PRECISION = 9;

  /** Parquet and Paimon give meaning to dots, commas and the like in a column's name. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_]+");

  private static final int DEEPEST_COLUMN = 16;

  private static final Map<Type, DataType> SCALARS = new EnumMap<>(Type.class);

  static {
    SCALARS.put(Type.BOOLEAN, DataTypes.BOOLEAN());
    SCALARS.put(Type.BYTE, DataTypes.TINYINT());
    SCALARS.put(Type.SHORT, DataTypes.SMALLINT());
    SCALARS.put(Type.INT, DataTypes.INT());
    SCALARS.put(Type.LONG, DataTypes.BIGINT());
    SCALARS.put(Type.FLOAT, DataTypes.FLOAT());
    SCALARS.put(Type.DOUBLE, DataTypes.DOUBLE());
    SCALARS.put(Type.STRING, DataTypes.STRING());
    SCALARS.put(Type.BINARY, DataTypes.BYTES());
    SCALARS.put(Type.DATE, DataTypes.DATE());
    SCALARS.put(Type.TIMESTAMP, DataTypes.TIMESTAMP(TIMESTAMP_PRECISION));
  }

  private ParquetColumns() {}

  public static Type ojaiTypeOf(DataType column) {
    switch (column.getTypeRoot()) {
      case DECIMAL:
        return Type.DECIMAL;
      case ARRAY:
        return Type.ARRAY;
      case MAP:
      case ROW:
        return Type.MAP;
      default:
        return SCALARS.entrySet().stream()
            .filter(scalar -> scalar.getValue().equals(column.nullable()))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElseThrow(() -> new IllegalStateException("it has a column of type " + column));
    }
  }

  public static Shape shapeOf(DataType column) {
    switch (column.getTypeRoot()) {
      case DECIMAL:
        return Shape.decimal(
            ((DecimalType) column).getPrecision(), ((DecimalType) column).getScale());
      case ARRAY:
        return Shape.arrayOf(shapeOf(((ArrayType) column).getElementType()));
      case MAP:
        return Shape.mapOf(shapeOf(((MapType) column).getValueType()));
      case ROW:
        Map<String, Shape> members = new LinkedHashMap<>();
        ((RowType) column).getFields().forEach(f -> members.put(f.name(), shapeOf(f.type())));
        return Shape.struct(members);
      default:
        return Shape.of(ojaiTypeOf(column));
    }
  }

  /** Returns the fields that a projection needs, each pruned to the members that it needs. */
  public static List<DataField> project(List<DataField> fields, Projection projection) {
    List<DataField> needed = new ArrayList<>();
    for (DataField field : fields) {
      Projection within = projection.within(field.name());
      if (within != null) {
        needed.add(field.newType(project(field.type(), within)));
      }
    }
    return needed;
  }

  private static DataType project(DataType type, Projection projection) {
    if (type instanceof ArrayType) {
      return DataTypes.ARRAY(project(((ArrayType) type).getElementType(), projection));
    }
    if (!(type instanceof RowType)) {
      return type;
    }
    List<DataField> members = ((RowType) type).getFields();
    List<DataField> needed = project(members, projection);
    // Parquet stores only leaves, so one member must be read to know whether the struct is NULL.
    return new RowType(needed.isEmpty() ? members.subList(0, 1) : needed);
  }

  /** Returns the typed columns for those of the fields that can have one. */
  public static Map<String, DataType> of(Map<String, Shape> fields) {
    Map<String, DataType> columns = new LinkedHashMap<>();
    fields.forEach(
        (name, shape) -> {
          if (PLAIN_NAME.matcher(name).matches() && !isReserved(name)) {
            typeOf(shape, 1).ifPresent(type -> columns.put(name, type));
          }
        });
    return columns;
  }

  private static boolean isReserved(String name) {
    return name.equals(FieldNames.ID)
        || name.startsWith(RESERVED_PREFIX)
        || SpecialFields.isSystemField(name);
  }

  private static Optional<DataType> typeOf(Shape shape, int depth) {
    if (depth > DEEPEST_COLUMN) {
      return Optional.empty();
    }
    switch (shape.type()) {
      case DECIMAL:
        return Optional.of(DataTypes.DECIMAL(shape.precision(), shape.scale()));
      case ARRAY:
        return typeOf(shape.content(), depth + 1).map(DataTypes::ARRAY);
      case MAP:
        return shape.isStruct()
            ? rowOf(shape.members(), depth)
            : typeOf(shape.content(), depth + 1).map(t -> DataTypes.MAP(DataTypes.STRING(), t));
      default:
        return Optional.ofNullable(SCALARS.get(shape.type()));
    }
  }

  private static Optional<DataType> rowOf(Map<String, Shape> members, int depth) {
    RowType.Builder row = RowType.builder();
    for (Map.Entry<String, Shape> member : members.entrySet()) {
      Optional<DataType> type = typeOf(member.getValue(), depth + 1);
      if (!type.isPresent() || !PLAIN_NAME.matcher(member.getKey()).matches()) {
        return Optional.empty();
      }
      row.field(member.getKey(), type.get());
    }
    return members.isEmpty() ? Optional.empty() : Optional.of(row.build());
  }
}
