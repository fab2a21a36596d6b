package io.hiveojai.cli.reader;

import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.json.PlainNumbers;
import java.math.BigDecimal;
import org.ojai.Value.Type;

/**
 * Makes a DOUBLE of each JSON number without a tag. OJAI writes the DOUBLE 5.0 as {@code 5}, and a
 * LONG with a tag. A number that no double could have been written as keeps its plain type.
 */
final class OjaiNumbers extends PlainNumbers {
  /** The most digits that Java prints for a double. Before Java 19 it could print too many. */
  private static final int DIGITS_TO_SPELL_A_DOUBLE = 18;

  OjaiNumbers(DocumentEncoder out) {
    super(out);
  }

  @Override
  public void putInteger(Type type, long value) {
    if (type == Type.LONG && (long) (double) value == value) {
      super.putDouble((double) value);
    } else {
      super.putInteger(type, value);
    }
  }

  @Override
  public void putTaggedLong(long value) {
    super.putInteger(Type.LONG, value);
  }

  @Override
  public void putDecimal(long unscaled, int scale) {
    super.putDouble(BigDecimal.valueOf(unscaled, scale).doubleValue());
  }

  @Override
  public void putNumber(char[] text, int offset, int length) {
    String spelled = new String(text, offset, length);
    double nearest = Double.parseDouble(spelled);
    String digits =
        spelled.replaceFirst("[eE].*", "").replaceAll("\\D", "").replaceFirst("^0+", "");
    boolean whole = spelled.chars().allMatch(c -> c == '-' || Character.isDigit(c));
    boolean isDouble =
        Double.isFinite(nearest)
            && (digits.isEmpty()
                || (whole
                    ? spelled.equals(Long.toString((long) nearest))
                    : nearest != 0 && digits.length() <= DIGITS_TO_SPELL_A_DOUBLE));
    if (isDouble) {
      super.putDouble(nearest);
    } else {
      super.putNumber(text, offset, length);
    }
  }
}
