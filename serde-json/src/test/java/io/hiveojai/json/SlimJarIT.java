package io.hiveojai.json;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlimJarIT {
  private static final File JAR = new File("target/hive-ojai-json.jar");

  @Test
  void isSmallAndHoldsOnlyItsOwnPackages() throws IOException {
    assertThat(JAR.length()).isLessThan(1_700_000);
    try (JarFile jar = new JarFile(JAR)) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .allMatch(name -> name.startsWith("io/hiveojai/"));
    }
  }

  @Test
  void needsNoOtherLibrary(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("a.json"), "[{\"s\":\"é\"}]", UTF_16);

    assertThatThrownBy(() -> Class.forName("org.ojai.Value"))
        .isInstanceOf(ClassNotFoundException.class);
    assertThat(new Stage("s:string").read(file, 100)).containsExactly("é");
  }
}
