package io.hiveojai.store.files.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ScalarVector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ojai.Value.Type;

/** Each encoding gives back its values, at the counts and ranges where it changes its mind. */
class PageCodecTest {
  private static final long SEED = Long.getLong("test.seed", 1);
  private static final int[] COUNTS = {0, 1, 2, 3, 7, 8, 9, 63, 64, 65, 127, 128, 129, 513, 4096};

  private final Random random = new Random(SEED);

  /** One codec serves all pages of a test, so that what its buffers keep would show. */
  private final PageCodec codec = new PageCodec();

  @Test
  void integers() {
    List<IntToLongFunction> series =
        new ArrayList<>(
            List.of(
                i -> Long.MIN_VALUE,
                i -> i % 2 == 0 ? Long.MIN_VALUE : Long.MAX_VALUE,
                i -> i % 2 == 0 ? 0 : Long.MIN_VALUE,
                i -> Long.MAX_VALUE - 5 + i,
                i -> i * (Long.MAX_VALUE / 3),
                i -> i * -1000L * i,
                i -> 1_700_000_000_000L + i * 60_000L + random.nextInt(3) * 1000,
                i -> random.nextInt(4) * (1L << 61),
                i -> random.nextLong()));
    for (int symbols : new int[] {2, 3, 4, 5, 16, 17, 256, 257}) {
      series.add(i -> random.nextInt(symbols) - 2);
      series.add(i -> i / 40 % symbols);
    }
    IntStream.range(1, 64).forEach(bits -> series.add(i -> random.nextLong() >> bits));
    for (IntToLongFunction values : series) {
      for (int count : COUNTS) {
        ScalarVector page = vector(Type.LONG, count);
        Arrays.setAll(page.longs, values);
        assertThat(Arrays.copyOf(roundTrip(page).longs, count))
            .as("seed %d, series %d", SEED, series.indexOf(values))
            .isEqualTo(Arrays.copyOf(page.longs, count));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT", "DOUBLE"})
  void floatingPointNumbersKeepTheirBits(Type type) {
    double[] odd = {
      0,
      -0.0,
      Double.NaN,
      Double.longBitsToDouble(0xFFF8_1000_0000_0000L),
      Double.POSITIVE_INFINITY,
      Double.MIN_VALUE,
      -Double.MAX_VALUE,
      0x1p63,
      -0x1p63,
      0x1p53 + 2,
      0.1 + 0.2,
      1e-15,
      1e-16
    };
    for (double stray : odd) {
      for (int count : COUNTS) {
        ScalarVector page = vector(type, count);
        double unit = Math.pow(10, random.nextInt(8));
        for (int i = 0; i < count; i++) {
          double value = i == count / 2 ? stray : random.nextInt(-99_999, 99_999) / unit;
          page.doubles[i] = type == Type.FLOAT ? (float) value : value;
        }
        assertThat(bitsOf(roundTrip(page))).as("seed %d, %s", SEED, stray).isEqualTo(bitsOf(page));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 16, 17, 256})
  void stringsOfSoManyDifferentBytes(int symbols) {
    for (int width : new int[] {-1, 0, 1, 47, 48, 49}) {
      for (int count : COUNTS) {
        ScalarVector page = ScalarVector.ofBytes();
        for (int i = 0; i < count; i++) {
          byte[] value = new byte[width < 0 ? random.nextInt(20) : width];
          for (int at = 0; at < value.length; at++) {
            value[at] = (byte) (0xFF - random.nextInt(symbols));
          }
          page.addBytes(value, 0, value.length);
        }
        assertThat(stringsOf(roundTrip(page)))
            .as("seed %d, width %d", SEED, width)
            .isEqualTo(stringsOf(page));
      }
    }
  }

  private static ScalarVector vector(Type type, int count) {
    ScalarVector page = new ScalarVector(Shape.of(type));
    page.reserve(count);
    page.size = count;
    return page;
  }

  private ScalarVector roundTrip(ScalarVector page) {
    ByteBuilder out = new ByteBuilder();
    codec.writeCounted(page, out);
    DocumentDecoder in = new DocumentDecoder();
    in.reset(out.toArray(), 0);
    ScalarVector read = codec.readCounted(in, page.shape());
    assertThat(in.position()).isEqualTo(out.length());
    assertThat(read.size).isEqualTo(page.size);
    return read;
  }

  private static long[] bitsOf(ScalarVector page) {
    return Arrays.stream(page.doubles, 0, page.size)
        .mapToLong(Double::doubleToRawLongBits)
        .toArray();
  }

  private static List<ByteBuffer> stringsOf(ScalarVector page) {
    return IntStream.range(0, page.size).mapToObj(i -> ByteBuffer.wrap(page.copyBytes(i))).toList();
  }
}
