package io.hiveojai.store.files.maintenance;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.write.StagedFiles;
import io.hiveojai.store.write.StagedPart;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskCompactionTest {
  @TempDir Path store;

  @Test
  void theTasksOfAnOverwriteCompactNothing() throws IOException {
    Documents table = LocalTables.create(store, TableOptions.DEFAULT, "1");
    table.upsert(documents(300));
    table.upsert(documents(100));
    byte[] large = new byte[1 << 20];
    new Random(1).nextBytes(large);
    List<Map<String, Object>> load = List.of(map("_id", "z", "data", ByteBuffer.wrap(large)));

    assertThat(rewritesOf(table.stage(table.begin(), load))).hasSize(1);
    assertThat(rewritesOf(table.stage(table.begin().overwriting(), load))).isEmpty();
  }

  private List<StagedFiles.Rewrite> rewritesOf(StagedPart part) throws IOException {
    return StagedFiles.decode(LocalTables.internalsOf(store), part).rewrites;
  }

  private static List<Map<String, Object>> documents(int count) {
    return IntStream.range(0, count).mapToObj(i -> map("_id", "k" + i)).toList();
  }
}
