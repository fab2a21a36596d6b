package io.hiveojai.document.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IsoTimeTest {
  private final IsoTime iso = new IsoTime();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-02-29                       | 2024-02-29T00:00:00Z
          2024-3-9                         | 2024-03-09T00:00:00Z
          2024/03/09 8:05                  | 2024-03-09T08:05:00Z
          20240309                         | 2024-03-09T00:00:00Z
          2024-03-10 02:30:00.123456789    | 2024-03-10T02:30:00.123456789Z
          2024-03-09T08:00:00,25z          | 2024-03-09T08:00:00.250Z
          2024-03-09T08:00:00.1000000000   | 2024-03-09T08:00:00.100Z
          2024-03-09T10:00:00+0200         | 2024-03-09T08:00:00Z
          2024-03-09T10:00+02              | 2024-03-09T08:00:00Z
          2024-03-09 00:15:00 -05:30       | 2024-03-09T05:45:00Z
          2024-03-09 08:00:00 UTC          | 2024-03-09T08:00:00Z
          20240309T080000.5Z               | 2024-03-09T08:00:00.500Z
          0001-01-01                       | 0001-01-01T00:00:00Z
          +10000-01-01                     | +10000-01-01T00:00:00Z
          """)
  void reads(String text, Instant expected) {
    assertThat(parse(text)).isTrue();
    assertThat(Instant.ofEpochSecond(iso.epochSecond(), iso.nanos())).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "2023-02-29",
        "2024-02-30",
        "2024-13-01",
        "2024-00-10",
        "3/4/2024",
        "24-03-09",
        "2024-03/09",
        "2024-03",
        "2024-03-09T",
        "2024-03-09T24:00:01",
        "2024-03-09T08:60:00",
        "2024-03-09T08:00:00.",
        "2024-03-09T08:00:00.1234567891",
        "2024-03-09T08:00:00+19:00",
        "2024-03-09 08:00:00 PM",
        "2024-03-09 08:00:00 EST",
        "1709971200"
      })
  void refuses(String text) {
    assertThat(parse(text)).isFalse();
  }

  private boolean parse(String text) {
    byte[] padded = ("9" + text + "9").getBytes(UTF_8);
    return iso.parse(padded, 1, padded.length - 1);
  }
}
