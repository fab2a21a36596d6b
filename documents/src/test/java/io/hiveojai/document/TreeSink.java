package io.hiveojai.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ojai.Value.Type;

/** Collects what is pushed into it as the values of {@link Trees}. */
public record TreeSink(Consumer<Object> receiver) implements ValueSink {
  public static MapSink into(Map<String, Object> map) {
    return new MapSink() {
      @Override
      public ValueSink field(String name) {
        return new TreeSink(value -> map.put(name, value));
      }

      @Override
      public void end() {}
    };
  }

  @Override
  public void putNull() {
    receiver.accept(null);
  }

  @Override
  public void putBoolean(boolean value) {
    receiver.accept(value);
  }

  @Override
  public void putInteger(Type type, long value) {
    switch (type) {
      case BYTE -> receiver.accept((byte) value);
      case SHORT -> receiver.accept((short) value);
      case INT -> receiver.accept((int) value);
      default -> receiver.accept(value);
    }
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
    receiver.accept(LocalDate.ofEpochDay(epochDay));
  }

  @Override
  public void putTime(int millisOfDay) {
    receiver.accept(LocalTime.ofNanoOfDay(millisOfDay * 1_000_000L));
  }

  @Override
  public void putTimestamp(long epochSecond, int nanos) {
    receiver.accept(Instant.ofEpochSecond(epochSecond, nanos));
  }

  @Override
  public void putInterval(long millis) {
    receiver.accept(Duration.ofMillis(millis));
  }

  @Override
  public ArraySink putArray() {
    List<Object> list = new ArrayList<>();
    receiver.accept(list);
    return new ArraySink() {
      @Override
      public ValueSink element() {
        return new TreeSink(list::add);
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
