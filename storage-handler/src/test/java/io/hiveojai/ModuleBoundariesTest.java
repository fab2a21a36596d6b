package io.hiveojai;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dependencies point one way. */
class ModuleBoundariesTest {
  /** Finds the layer of a package that the code names. */
  private static final Pattern LAYER =
      Pattern.compile(
          "\\b(?:io\\.hiveojai\\.(document|mapping|json|store\\.files|store|driver|hive|cli)"
              + "|org\\.apache\\.(hadoop\\.hive|hadoop\\.hbase|hadoop|paimon))\\b");

  @ParameterizedTest
  @CsvSource({
    "documents,       document",
    "type-mapping,    document mapping hadoop hadoop.hive",
    "serde-json,      document mapping json hadoop hadoop.hive",
    "stores/api,      document store hadoop",
    "stores/files,    document store store.files hadoop paimon",
    "stores/hbase,    document store hadoop hadoop.hbase",
    "stores/mongodb,  document store hadoop",
    "storage-handler, document mapping store hive hadoop hadoop.hive",
    "ojai-driver,     document store driver hadoop",
    "cli,             document mapping json store cli hadoop hadoop.hive"
  })
  void aModuleUsesOnlyItsOwnLayers(String module, String allowed) throws IOException {
    Set<String> used = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        LAYER
            .matcher(Files.readString(file))
            .results()
            .forEach(name -> used.add(name.group(1) == null ? name.group(2) : name.group(1)));
      }
    }

    assertThat(used).containsExactlyInAnyOrderElementsOf(List.of(allowed.split(" ")));
  }
}
