package io.hiveojai.benchmarks.data;

import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded random values, in the distributions that real data has. */
final class Dice {
  private final SplittableRandom random;

  /** The same kind of thing with the same number always gets the same values. */
  Dice(String thing, long number) {
    random = new SplittableRandom(((long) thing.hashCode() << 32) + number).split();
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  /** A number below the bound by Zipf's law: small numbers are common, and the tail is long. */
  int skewed(int bound) {
    return (int) Math.pow(bound + 1.0, random.nextDouble()) - 1;
  }

  /** The first choice is the most common, and each further one is a third as common. */
  @SafeVarargs
  final <T> T mostly(T... choices) {
    int index = 0;
    while (index < choices.length - 1 && below(3) == 0) {
      index++;
    }
    return choices[index];
  }

  /** A log-normal number, as sizes and durations are. */
  double around(double median) {
    return median * Math.exp(random.nextGaussian());
  }

  long wholeAround(double median) {
    return Math.round(around(median));
  }

  /** Has up to two decimal places. A whole number has no point, as when JavaScript prints it. */
  Number fractionAround(double median) {
    long hundredths = wholeAround(median * 100);
    if (hundredths % 100 == 0) {
      return hundredths / 100;
    }
    return hundredths / 100.0;
  }

  String hex(int digits) {
    return HexFormat.of().toHexDigits(random.nextLong(), digits);
  }

  String uuid() {
    long version4 = (random.nextLong() & ~0xF000L) | 0x4000L;
    return new UUID(version4, (random.nextLong() >>> 2) | Long.MIN_VALUE).toString();
  }

  /** Short lists are the most common. */
  <T> List<T> list(int least, int most, Supplier<T> element) {
    return Stream.generate(element).limit(least + skewed(most - least + 1)).toList();
  }
}
