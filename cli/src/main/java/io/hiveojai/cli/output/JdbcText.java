package io.hiveojai.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.cli.hive.ResultCell;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/** A value as {@code getString} of Hive's JDBC driver gives it, which is what Beeline shows. */
final class JdbcText {
  private JdbcText() {}

  static String of(ResultCell cell) {
    Object value = cell.value();
    if (value == null) {
      return "NULL";
    }
    if (!(cell.inspector() instanceof PrimitiveObjectInspector type)) {
      return SerDeUtils.getJSONString(value, cell.inspector());
    }
    return switch (type.getPrimitiveCategory()) {
      case BINARY -> new String((byte[]) value, UTF_8);
      case DECIMAL -> scaled((HiveDecimal) value, type).toString();
      // Thrift has no float: the driver is sent the double with the same digits.
      case FLOAT -> Double.valueOf(value.toString()).toString();
      case TIMESTAMP -> ((Timestamp) value).getNanos() == 0 ? value + ".0" : value.toString();
      default -> value.toString();
    };
  }

  /** Hive drops trailing zeros from the value; the column's scale brings them back. */
  static BigDecimal scaled(HiveDecimal value, PrimitiveObjectInspector type) {
    return value.bigDecimalValue().setScale(type.scale(), RoundingMode.HALF_UP);
  }
}
