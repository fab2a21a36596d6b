package io.hiveojai.driver.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ojai.Value.Type;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;

/** Makes a tree of the value that is pushed into it. */
public final class TreeBuilder implements ValueSink {
  private final Consumer<Object> receiver;

  private TreeBuilder(Consumer<Object> receiver) {
    this.receiver = receiver;
  }

  public static MapSink into(Map<String, Object> map) {
    return new MapSink() {
      @Override
      public ValueSink field(String name) {
        return new TreeBuilder(value -> map.put(name, value));
      }

      @Override
      public void end() {}
    };
  }

  @Override
  public void putNull() {
    receiver.accept(NullValue.VALUE);
  }

  @Override
  public void putBoolean(boolean value) {
    receiver.accept(value);
  }

  @Override
  public void putInteger(Type type, long value) {
    receiver.accept(TreeNumbers.of(type, value));
  }

  @Override
  public void putFloat(float value) {
    receiver.accept(value);
  }

  @Override
  public void putDouble(double value) {
    receiver.accept(value);
  }

  @Override
  public void putDecimal(BigDecimal value) {
    receiver.accept(value);
  }

  @Override
  public void putString(byte[] utf8, int offset, int length) {
    receiver.accept(new String(utf8, offset, length, UTF_8));
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    receiver.accept(ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length)));
  }

  @Override
  public void putDate(int epochDay) {
    receiver.accept(ODate.fromDaysSinceEpoch(epochDay));
  }

  @Override
  public void putTime(int millisOfDay) {
    receiver.accept(OTime.fromMillisOfDay(millisOfDay));
  }

  @Override
  public void putTimestamp(long epochSecond, int nanos) {
    receiver.accept(Instant.ofEpochSecond(epochSecond, nanos));
  }

  @Override
  public void putInterval(long millis) {
    receiver.accept(new OInterval(millis));
  }

  @Override
  public ArraySink putArray() {
    List<Object> list = new ArrayList<>();
    receiver.accept(list);
    return new ArraySink() {
      @Override
      public ValueSink element() {
        return new TreeBuilder(list::add);
      }

      @Override
      public void end() {}
    };
  }

  @Override
  public MapSink putMap() {
    Map<String, Object> map = new LinkedHashMap<>();
    receiver.accept(map);
    return into(map);
  }
}
