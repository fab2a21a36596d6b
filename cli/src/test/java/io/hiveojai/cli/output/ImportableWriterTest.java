package io.hiveojai.cli.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.Limits;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.ojai.Value.Type;

class ImportableWriterTest {
  private final List<Integer> lengths = new ArrayList<>();
  private final ImportableWriter writer = new ImportableWriter(line -> lengths.add(line.length()));

  @Test
  void everyLineIsWrittenAndThoseThatImportCannotRestoreAreReported() throws IOException {
    write(value -> nest(Limits.NESTING - 2));
    write(value -> value.putDecimal(new BigDecimal("9".repeat(950))));
    writer.requireImportable();

    write(value -> value.putBinary(new byte[25 << 20], 0, 25 << 20));
    write(value -> nest(Limits.NESTING - 1));
    write(value -> value.putDecimal(new BigDecimal("9".repeat(2000))));

    assertThat(lengths).hasSize(5);
    assertThatThrownBy(writer::requireImportable)
        .hasMessageContainingAll("cannot restore 3 of its lines", "line 3", "32 MiB");
  }

  private void write(Consumer<ValueSink> value) {
    MapSink document = writer.putMap();
    value.accept(writer.field("v"));
    document.end();
  }

  private void nest(int arrays) {
    if (arrays == 0) {
      writer.putInteger(Type.LONG, 1);
    } else {
      writer.putArray().element();
      nest(arrays - 1);
      writer.end();
    }
  }
}
