package io.hiveojai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every example as a user would: from another folder, one after another on the same data. */
@Tag("full")
class ExamplesIT {
  private static final Path EXAMPLES = HiveOjai.PROJECT_ROOT.resolve("ddl-examples");

  @TempDir static Path folder;

  static Stream<String> examples() throws IOException {
    try (Stream<Path> files = Files.list(EXAMPLES)) {
      List<String> scripts =
          files.map(file -> file.getFileName().toString()).filter(n -> n.endsWith(".sql")).toList();
      // The quick start must also work on the tables of its own first run.
      return Stream.concat(scripts.stream(), Stream.of("quickstart.sql")).sorted();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void printsItsExpectedOutput(String script) throws IOException, InterruptedException {
    String expected =
        Files.readString(EXAMPLES.resolve("expected/" + script.replace(".sql", ".txt")));

    assertThat(HiveOjai.in(folder).run("sql", "-f", EXAMPLES.resolve(script).toString()))
        .isEqualTo(new HiveOjai.Outcome(0, expected, ""));
  }
}
