package io.hiveojai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Does what docs/tutorial.md says, and compares what is printed with what the page shows.
 *
 * <p>On that page an {@code sh} block is a command, the {@code sql} blocks after it are typed into
 * that command, and the {@code text} blocks after it are what it prints.
 */
@Tag("slow")
class TutorialIT {
  private static final List<String> LINKED = List.of("hive-ojai", "ddl-examples");

  @TempDir Path folder;

  private record Step(String command, StringBuilder input, StringBuilder output) {}

  @BeforeEach
  void linkWhatThePageUses() throws IOException {
    for (String name : LINKED) {
      Files.createSymbolicLink(folder.resolve(name), HiveOjai.PROJECT_ROOT.resolve(name));
    }
  }

  // JUnit would warn about each link that leads out of its temporary folder.
  @AfterEach
  void deleteLinks() throws IOException {
    for (String name : LINKED) {
      Files.delete(folder.resolve(name));
    }
  }

  @Test
  void printsWhatThePageShows() throws IOException, InterruptedException {
    List<Step> steps = stepsOf(Page.read(HiveOjai.PROJECT_ROOT.resolve("docs/tutorial.md")));

    assertThat(steps).isNotEmpty();
    for (Step step : steps) {
      assertThat(masked(run(step))).as(step.command()).isEqualTo(masked(step.output().toString()));
    }
  }

  private static List<Step> stepsOf(Page page) {
    List<Step> steps = new ArrayList<>();
    for (Page.CodeBlock block : page.codeBlocks()) {
      switch (block.language()) {
        case "sh" ->
            steps.add(new Step(block.text().strip(), new StringBuilder(), new StringBuilder()));
        case "sql" -> steps.get(steps.size() - 1).input().append(block.text());
        case "text" -> steps.get(steps.size() - 1).output().append(block.text());
        default -> throw new AssertionError("Mark this block as sh, sql or text:\n" + block.text());
      }
    }
    return steps;
  }

  /** Returns standard output and standard error together, as a terminal shows them. */
  private String run(Step step) throws IOException, InterruptedException {
    // The SQL shell goes on after a failed statement. A script does so only with --force.
    String command = step.command() + (step.input().isEmpty() ? "" : " --force");
    Path in = Files.writeString(folder.resolve("in"), step.input());
    Path out = folder.resolve("out");
    HiveOjai.exitStatus(
        HiveOjai.in(folder)
            .command()
            .command("bash", "-c", command)
            .redirectInput(in.toFile())
            .redirectOutput(out.toFile())
            .redirectErrorStream(true)
            .start());
    return Files.readString(out);
  }

  /** Hides the working folder, the times of commits, and the line that only a script reports. */
  private static String masked(String output) {
    return output
        .replaceAll("file:\\S*/ddl-examples/", "file:…/ddl-examples/")
        .replaceAll("(?m)^(\\d+)\t\\S+Z\t", "$1\tTIME\t")
        .replaceAll("(?m)^Error: stdin:\\d+: ", "Error: ");
  }
}
