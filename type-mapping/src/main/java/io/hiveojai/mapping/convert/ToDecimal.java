package io.hiveojai.mapping.convert;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;
import static io.hiveojai.document.text.Digits.tenTo;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.hiveojai.document.text.Excerpt;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.ojai.Value.Type;

/** Rounds any finite number half up to the column's scale, as Hive's CAST does. */
final class ToDecimal extends ToNumber {
  private final HiveDecimalWritable writable = new HiveDecimalWritable();
  private final int precision;
  private final int scale;

  ToDecimal(String typeName, int precision, int scale) {
    super(typeName);
    this.precision = precision;
    this.scale = scale;
  }

  @Override
  public void putInteger(Type type, long number) {
    putDecimal(number, 0);
  }

  @Override
  public void putFloat(float number) {
    putShortest(number, NumberOutput.toString(number, true));
  }

  @Override
  public void putDouble(double number) {
    putShortest(number, NumberOutput.toString(number, true));
  }

  private void putShortest(double number, String text) {
    if (Double.isFinite(number)) {
      putDecimal(new BigDecimal(text));
    } else {
      misfit(text, DECLARE_DOUBLE);
    }
  }

  @Override
  public void putDecimal(long unscaled, int givenScale) {
    if (givenScale >= 0 && givenScale <= scale) {
      long bound = tenTo(Math.min(DIGITS_IN_A_LONG, precision - scale + givenScale));
      if (unscaled > -bound && unscaled < bound) {
        writable.setFromLongAndScale(unscaled, givenScale);
        value = writable;
        return;
      }
    }
    putDecimal(BigDecimal.valueOf(unscaled, givenScale));
  }

  @Override
  public void putDecimal(BigDecimal number) {
    // Judged before rounding, which for an exponent such as 1e999999999 would take minutes.
    long wholeDigits = (long) number.precision() - number.scale();
    if (number.signum() == 0 || wholeDigits < -scale) {
      putDecimal(0, 0);
      return;
    }
    if (wholeDigits <= precision - scale) {
      BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_UP);
      if (rounded.precision() <= precision) {
        store(rounded);
        return;
      }
    }
    overflow(Excerpt.of(number.toString()));
  }

  private void store(BigDecimal rounded) {
    if (rounded.precision() <= DIGITS_IN_A_LONG) {
      writable.setFromLongAndScale(rounded.scaleByPowerOfTen(scale).longValue(), scale);
    } else {
      writable.set(HiveDecimal.create(rounded));
    }
    value = writable;
  }
}
