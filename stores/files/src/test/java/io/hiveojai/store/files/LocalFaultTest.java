package io.hiveojai.store.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalFaultTest extends FaultContract {
  @TempDir Path folder;

  @Override
  String newFolder() {
    return "file:" + folder;
  }

  @Override
  int stride() {
    return 7;
  }

  @Nested
  @Tag("full")
  class AtEveryStep extends FaultContract {
    @Override
    String newFolder() {
      return "file:" + folder;
    }

    @Override
    int stride() {
      return 1;
    }
  }

  @Test
  void theLoadWritesEveryKindOfFile() throws IOException {
    String kinds = "(index|deletions|files)-.*";
    Interrupted.LOAD.prepare(Damage.storeAt(folder));
    assertThat(Damage.filesIn(folder, kinds)).isEmpty();

    Interrupted.LOAD.write(Damage.storeAt(folder));

    assertThat(Damage.filesIn(folder, kinds))
        .map(file -> file.getFileName().toString().replaceFirst("-.*", ""))
        .containsExactly("deletions", "index", "files");
  }
}
