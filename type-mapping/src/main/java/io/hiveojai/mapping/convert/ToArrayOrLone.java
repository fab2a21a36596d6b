package io.hiveojai.mapping.convert;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.mapping.table.Dialect;
import java.math.BigDecimal;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** Takes an array, and any other value as an array of one. */
final class ToArrayOrLone extends ToArray {
  ToArrayOrLone(ListObjectInspector type, Dialect dialect) {
    super(type, dialect);
  }

  private ValueSink lone() {
    return putArray().element();
  }

  /** A lone value that is bad leaves NULL, not an array that the document never had. */
  private void endLone() {
    Converter element = elements.get(0);
    if (element.value != null) {
      end();
    }
    fault = element.fault;
  }

  @Override
  public void putBoolean(boolean truth) {
    lone().putBoolean(truth);
    endLone();
  }

  @Override
  public void putInteger(Type type, long number) {
    lone().putInteger(type, number);
    endLone();
  }

  @Override
  public void putFloat(float number) {
    lone().putFloat(number);
    endLone();
  }

  @Override
  public void putDouble(double number) {
    lone().putDouble(number);
    endLone();
  }

  @Override
  public void putDecimal(BigDecimal number) {
    lone().putDecimal(number);
    endLone();
  }

  @Override
  public void putNumber(char[] text, int offset, int length) {
    lone().putNumber(text, offset, length);
    endLone();
  }

  @Override
  public void putString(byte[] utf8, int offset, int length) {
    if (length > 0) {
      lone().putString(utf8, offset, length);
      endLone();
    }
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    lone().putBinary(bytes, offset, length);
    endLone();
  }

  @Override
  public void putDate(int epochDay) {
    lone().putDate(epochDay);
    endLone();
  }

  @Override
  public void putTime(int millisOfDay) {
    lone().putTime(millisOfDay);
    endLone();
  }

  @Override
  public void putTimestamp(long epochSecond, int nanos) {
    lone().putTimestamp(epochSecond, nanos);
    endLone();
  }

  @Override
  public MapSink putMap() {
    MapSink map = lone().putMap();
    return new MapSink() {
      @Override
      public @Nullable ValueSink field(String name) {
        return map.field(name);
      }

      @Override
      public @Nullable ValueSink field(byte[] name, int offset, int length) {
        return map.field(name, offset, length);
      }

      @Override
      public void end() {
        map.end();
        endLone();
      }
    };
  }

  @Override
  public boolean takesTagsAsKeys() {
    return elements.get(0).takesTagsAsKeys();
  }
}
