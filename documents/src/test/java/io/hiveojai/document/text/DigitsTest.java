package io.hiveojai.document.text;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DigitsTest {
  private final Random random = new Random(Long.getLong("test.seed", 0) + 1);

  @Test
  void digitsEndAtAnyOtherByteOrAtTheEndOfTheArray() {
    String digits = "90817263";
    for (int count = 1; count <= digits.length(); count++) {
      String number = digits.substring(0, count);
      for (char next = 0; next < 256; next++) {
        String rest = Ascii.isDigit((byte) next) ? "" : next + "12345678";
        long word = Words.at(("7" + number + rest).getBytes(ISO_8859_1), 1);

        assertThat(Digits.count(word)).isEqualTo(count);
        assertThat(Digits.value(word, count)).isEqualTo(Long.parseLong(number));
      }
    }
  }

  @Test
  void theNearestDoubleIsTheJdks() {
    int undecided = 0;
    for (int i = 0; i < 200_000; i++) {
      long unscaled = random.nextLong() >> random.nextInt(i % 2 == 0 ? 12 : 64);
      undecided += isDecided(unscaled, random.nextInt(DIGITS_IN_A_LONG + 1)) ? 0 : 1;
    }
    assertThat(undecided).isLessThan(2000);
  }

  @Test
  void numbersAroundPowersOfTwoAndHalfWayBetweenDoublesAreNotMisrounded() {
    for (int scale = 0; scale <= DIGITS_IN_A_LONG; scale++) {
      for (long power = Digits.tenTo(scale); power > 0; power *= 2) {
        for (int off = -1100; off <= 1100 && power > Digits.EXACT_DOUBLES / 2; off++) {
          isDecided(power + off, scale);
        }
      }
    }
    assertThat(isDecided(Digits.EXACT_DOUBLES + 3, 0)).isFalse();
    assertThat(isDecided(Long.MIN_VALUE, 3)).isFalse();
  }

  private static boolean isDecided(long unscaled, int scale) {
    double nearest = Digits.nearestDouble(unscaled, scale);
    String text = unscaled + "E-" + scale;
    if (!Double.isNaN(nearest)) {
      assertThat(nearest).as(text).isEqualTo(Double.parseDouble(text));
    }
    return !Double.isNaN(nearest);
  }
}
