package io.hiveojai.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jline.reader.Candidate;
import org.jline.reader.Parser.ParseContext;
import org.junit.jupiter.api.Test;

final class NameCompleterTest {
  @Test
  void offersOnlyTablesAfterFrom() {
    assertThat(candidates("SELECT *\nfrom ")).containsExactly("pets", "users");
  }

  @Test
  void offersColumnsOfTheTablesNamed() {
    assertThat(candidates("SELECT * FROM Users u WHERE u."))
        .contains("age", "LIKE")
        .doesNotContain("breed");
  }

  @Test
  void offersEveryColumnUntilATableIsNamed() {
    assertThat(candidates("SELECT max(")).contains("age", "breed");
  }

  private static List<String> candidates(String typed) {
    List<Candidate> candidates = new ArrayList<>();
    new NameCompleter(() -> Map.of("users", List.of("age"), "pets", List.of("breed")))
        .complete(
            null,
            new ShellLineParser().parse(typed, typed.length(), ParseContext.COMPLETE),
            candidates);
    return candidates.stream().map(Candidate::value).toList();
  }
}
