package io.hiveojai.store.files.section;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.function.IORunnable;
import io.hiveojai.store.files.Damage;
import io.hiveojai.store.files.fs.MetadataChecksum;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.fs.SyncingFileIO;
import io.hiveojai.store.files.page.PageCodec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.paimon.fs.FileIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every byte of every kind of file is covered by a checksum. */
class ChecksumTest {
  @TempDir Path folder;
  private final PageCodec codec = new PageCodec();

  @Test
  void aChangeToAnyByteOfSectionsIsNoticed() throws IOException {
    StoredFile stored = write("first", "", "the third section");

    damageEachByte(folder.resolve(stored.name), () -> checkAll(stored));
  }

  @Test
  void anotherIntactFileOfTheSameSizeIsNoticed() throws IOException {
    StoredFile stored = write("one", "three");
    Files.write(
        folder.resolve(stored.name),
        Files.readAllBytes(folder.resolve(write("seven", "six").name)));

    assertThatThrownBy(() -> checkAll(stored)).hasMessageContaining(stored.name + " is damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"snapshot-1", "schema-0", "backup-0", "files-1.json"})
  void aChangeToAnyByteOfMetadataIsNoticed(String name) throws IOException {
    Path file = Files.writeString(folder.resolve(name), MetadataChecksum.addTo("{ \"id\" : 1 }"));
    FileIO io = new StoreFileSystem(pathOf(folder), SyncingFileIO.temporary()).io();

    damageEachByte(file, () -> io.readFileUtf8(pathOf(file)));
  }

  private static void damageEachByte(Path file, IORunnable read) throws IOException {
    read.run();
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at++) {
      for (Damage damage : List.of(Damage.FLIP, Damage.CUT)) {
        damage.apply(file, at * 8L + at % 8);
        assertThatThrownBy(read::run, "%s at byte %d", damage, at)
            .hasMessageContaining(file + " is damaged");
        Files.write(file, whole);
      }
    }
  }

  private StoredFile write(String... sections) throws IOException {
    try (SectionWriter out =
        new SectionWriter(
            SyncingFileIO.temporary(),
            pathOf(folder),
            StoredFile.newName("data", UUID.randomUUID()))) {
      for (String section : sections) {
        out.add(ByteBuilder.of(section.getBytes(UTF_8)));
      }
      return out.finish(codec, ByteBuilder.of("summary".getBytes(UTF_8)));
    }
  }

  private void checkAll(StoredFile stored) throws IOException {
    try (SectionReader in =
        new SectionReader(SyncingFileIO.temporary(), pathOf(folder), stored, codec, null)) {
      in.checkAll();
    }
  }

  private static org.apache.paimon.fs.Path pathOf(Path file) {
    return new org.apache.paimon.fs.Path("file:" + file);
  }
}
