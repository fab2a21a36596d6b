package io.hiveojai.document.json;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.hiveojai.document.ArraySink;
import io.hiveojai.document.ForwardingSink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.binary.DocumentEncoder;
import java.math.BigDecimal;
import java.util.stream.DoubleStream;
import org.ojai.Value.Type;

/**
 * Encodes JSON, giving each number that has no tag the plainest type that holds it: LONG, else
 * DOUBLE, else DECIMAL.
 */
public class PlainNumbers extends ForwardingSink implements ArraySink, MapSink {
  /** A number of up to 15 digits survives the trip to a double and back. */
  private static final long DIGITS_OF_A_DOUBLE = 1_000_000_000_000_000L;

  private static final double[] TENS = DoubleStream.iterate(1, ten -> ten * 10).limit(23).toArray();

  private final DocumentEncoder out;

  public PlainNumbers(DocumentEncoder out) {
    super(out);
    this.out = out;
  }

  /** Whether the shortest spelling of the nearest double is this very number. */
  public static boolean isDouble(BigDecimal number) {
    double nearest = Double.parseDouble(number.toString());
    return Double.isFinite(nearest)
        && new BigDecimal(NumberOutput.toString(nearest, true)).compareTo(number) == 0;
  }

  @Override
  public void putDecimal(long unscaled, int scale) {
    if (Math.abs(unscaled) < DIGITS_OF_A_DOUBLE && scale < TENS.length) {
      out.putDouble((double) unscaled / TENS[scale]);
    } else {
      String text = BigDecimal.valueOf(unscaled, scale).toString();
      putNumber(text.toCharArray(), 0, text.length());
    }
  }

  @Override
  public void putNumber(char[] text, int offset, int length) {
    String spelled = new String(text, offset, length);
    BigDecimal number;
    try {
      number = new BigDecimal(spelled);
    } catch (NumberFormatException tooLargeAnExponent) {
      out.putNumber(text, offset, length);
      return;
    }
    boolean whole =
        spelled.indexOf('.') < 0 && spelled.indexOf('e') < 0 && spelled.indexOf('E') < 0;
    if (whole && number.unscaledValue().bitLength() < Long.SIZE) {
      out.putInteger(Type.LONG, number.longValue());
    } else if (!whole
        && ((number.precision() < 16 && Math.abs((long) number.scale()) < 290)
            || isDouble(number))) {
      out.putDouble(NumberInput.parseDouble(spelled, true));
    } else {
      out.putDecimal(number);
    }
  }

  @Override
  public ArraySink putArray() {
    out.putArray();
    return this;
  }

  @Override
  public MapSink putMap() {
    out.putMap();
    return this;
  }

  @Override
  public ValueSink element() {
    out.element();
    return this;
  }

  @Override
  public ValueSink field(String name) {
    out.field(name);
    return this;
  }

  @Override
  public ValueSink field(byte[] name, int offset, int length) {
    out.field(name, offset, length);
    return this;
  }

  @Override
  public void end() {
    out.end();
  }
}
