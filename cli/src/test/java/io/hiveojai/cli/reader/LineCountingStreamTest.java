package io.hiveojai.cli.reader;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LineCountingStreamTest {
  @Test
  void everyKindOfLineBreakCountsOnceWhereverAReadEnds() throws IOException {
    Random random = new Random(1);
    byte[] unusual = {'\n', '\r', '\r', '\t', 0, (byte) 0x8A, (byte) 0x8D, (byte) 0xFF};
    byte[] text = new byte[20_000];
    for (int i = 0; i < text.length; i++) {
      text[i] = random.nextInt(4) == 0 ? unusual[random.nextInt(unusual.length)] : (byte) ' ';
    }
    LineCountingStream lines = new LineCountingStream(new ByteArrayInputStream(text));
    byte[] buffer = new byte[50];
    while (lines.read(buffer, random.nextInt(10), 1 + random.nextInt(40)) >= 0) {
      // The stream notes the line breaks as they pass.
    }

    long line = 1;
    for (int i = 0; i < text.length; i++) {
      assertThat(lines.lineAt(i)).isEqualTo(line);
      boolean afterReturn = i > 0 && text[i - 1] == '\r';
      line += text[i] == '\r' || (text[i] == '\n' && !afterReturn) ? 1 : 0;
    }
  }
}
