package io.hiveojai.document;

import java.math.BigDecimal;
import org.ojai.Value.Type;

/** Passes a value on to another sink, for subclasses that change how one kind of value goes. */
public abstract class ForwardingSink implements ValueSink {
  private final ValueSink target;

  protected ForwardingSink(ValueSink target) {
    this.target = target;
  }

  @Override
  public void putNull() {
    target.putNull();
  }

  @Override
  public void putBoolean(boolean value) {
    target.putBoolean(value);
  }

  @Override
  public void putInteger(Type type, long value) {
    target.putInteger(type, value);
  }

  @Override
  public void putFloat(float value) {
    target.putFloat(value);
  }

  @Override
  public void putDouble(double value) {
    target.putDouble(value);
  }

  @Override
  public void putDecimal(BigDecimal value) {
    target.putDecimal(value);
  }

  @Override
  public void putNumber(char[] text, int offset, int length) {
    target.putNumber(text, offset, length);
  }

  @Override
  public void putString(byte[] utf8, int offset, int length) {
    target.putString(utf8, offset, length);
  }

  @Override
  public void putBrokenString(String json) {
    target.putBrokenString(json);
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    target.putBinary(bytes, offset, length);
  }

  @Override
  public void putDate(int epochDay) {
    target.putDate(epochDay);
  }

  @Override
  public void putTime(int millisOfDay) {
    target.putTime(millisOfDay);
  }

  @Override
  public void putTimestamp(long epochSecond, int nanos) {
    target.putTimestamp(epochSecond, nanos);
  }

  @Override
  public void putInterval(long millis) {
    target.putInterval(millis);
  }

  @Override
  public ArraySink putArray() {
    return target.putArray();
  }

  @Override
  public MapSink putMap() {
    return target.putMap();
  }

  @Override
  public boolean takesTagsAsKeys() {
    return target.takesTagsAsKeys();
  }
}
