package io.hiveojai.document;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.binary.DocumentDecoder;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EncodingTest {
  @Test
  void anyDocumentRoundTrips() {
    for (int seed = 0; seed < 2000; seed++) {
      RandomDocuments random = new RandomDocuments(seed);
      Map<String, Object> document = random.document(random.fields());

      assertThat(decode(Trees.encode(document))).as("seed " + seed).isEqualTo(document);
    }
  }

  @Test
  void skippingAValueEndsWhereTheNextFieldStarts() {
    for (int seed = 0; seed < 500; seed++) {
      RandomDocuments random = new RandomDocuments(seed);
      ByteBuilder encoded =
          Trees.encode(map("v", random.document(random.fields()).values().stream().toList()));
      DocumentDecoder in = new DocumentDecoder();
      in.reset(encoded.array(), 0);
      in.skipBytes();
      in.readTag();

      for (int end = in.readEnd(); in.position() < end; ) {
        in.skipValue();
      }

      assertThat(in.position()).as("seed " + seed).isEqualTo(encoded.length());
    }
  }

  /** The encoding is stored, so these bytes may never change. */
  @Test
  void eachTypeHasItsDocumentedBytes() {
    assertThat(hex(null)).isEqualTo("01");
    assertThat(hex(true)).isEqualTo("0202");
    assertThat(hex("é")).isEqualTo("0302c3a9");
    assertThat(hex((byte) -1)).isEqualTo("0401");
    assertThat(hex((short) 64)).isEqualTo("058001");
    assertThat(hex(1)).isEqualTo("0602");
    assertThat(hex(-2L)).isEqualTo("0703");
    assertThat(hex(1f)).isEqualTo("083f800000");
    assertThat(hex(1d)).isEqualTo("093ff0000000000000");
    assertThat(hex(new BigDecimal("0.05"))).isEqualTo("0a04000a");
    assertThat(hex(new BigDecimal("18446744073709551616"))).isEqualTo("0a0009010000000000000000");
    assertThat(hex(LocalDate.of(1970, 1, 2))).isEqualTo("0b02");
    assertThat(hex(LocalTime.of(0, 0, 0, 3_000_000))).isEqualTo("0c06");
    assertThat(hex(Instant.ofEpochSecond(-1, 5))).isEqualTo("0d0105");
    assertThat(hex(Duration.ofMillis(4))).isEqualTo("0e08");
    assertThat(hex(ByteBuffer.wrap(new byte[] {7}))).isEqualTo("0f0107");
    assertThat(hex(map("k", null))).isEqualTo("1000000003016b01");
    assertThat(hex(List.of(true))).isEqualTo("11000000020202");
  }

  @Test
  void nestingIsLimited() {
    Object deepest = List.of();
    for (int level = 2; level < Limits.NESTING; level++) {
      deepest = List.of(deepest);
    }
    Map<String, Object> atLimit = map("v", deepest);

    assertThat(decode(Trees.encode(atLimit))).isEqualTo(atLimit);
    assertThatThrownBy(() -> Trees.encode(map("v", atLimit)))
        .hasMessage("it nests deeper than the limit of 256 levels");
  }

  @Test
  void sizeIsLimited() {
    ByteBuffer half = ByteBuffer.allocate(Limits.DOCUMENT_BYTES / 2);

    assertThat(Trees.encode(map("a", half)).length()).isGreaterThan(half.limit());
    assertThatThrownBy(() -> Trees.encode(map("a", half, "b", half)))
        .hasMessage("it is larger than the limit of 32 MiB");
  }

  private static String hex(Object value) {
    ByteBuilder encoded = Trees.encode(map("", value));
    return HexFormat.of().formatHex(Arrays.copyOfRange(encoded.array(), 1, encoded.length()));
  }

  private static Map<String, Object> decode(ByteBuilder encoded) {
    Map<String, Object> document = new LinkedHashMap<>();
    new DocumentDecoder().pushFields(encoded.array(), 0, encoded.length(), TreeSink.into(document));
    return document;
  }
}
