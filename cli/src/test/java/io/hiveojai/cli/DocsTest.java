package io.hiveojai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks the repository's Markdown pages, without starting Hive. */
class DocsTest {
  // Maven runs a module's tests in the module's folder.
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final Path ARCHIVE_README = ROOT.resolve("cli/src/main/launch/archive-README.md");

  @Test
  void everyRelativeLinkResolves() throws IOException {
    List<Path> pages = pagesIn(ROOT);
    List<String> broken = new ArrayList<>();
    for (Path page : pages) {
      for (String link : Page.read(page).relativeLinks()) {
        if (!resolves(page, link)) {
          broken.add(ROOT.relativize(page) + " -> " + link);
        }
      }
    }

    assertThat(pages).contains(ROOT.resolve("README.md"), ARCHIVE_README);
    assertThat(broken).as("links to a missing file or heading").isEmpty();
  }

  /** {@link ExamplesIT} checks that the quick start does print this file. */
  @Test
  void readmesShowTheOutputOfTheQuickStart() throws IOException {
    Page.CodeBlock output =
        new Page.CodeBlock(
            "text", Files.readString(ROOT.resolve("ddl-examples/expected/quickstart.txt")));

    assertThat(Page.read(ROOT.resolve("README.md")).codeBlocks()).contains(output);
    assertThat(Page.read(ARCHIVE_README).codeBlocks()).contains(output);
  }

  private static boolean resolves(Path page, String link) throws IOException {
    String[] parts = link.split("#", 2);
    // The archive has its README at the top, beside docs/.
    Path folder = page.equals(ARCHIVE_README) ? ROOT : page.getParent();
    Path target = parts[0].isEmpty() ? page : folder.resolve(parts[0]);
    if (!Files.exists(target)) {
      return false;
    }
    return parts.length == 1 || !isPage(target) || Page.read(target).anchors().contains(parts[1]);
  }

  private static List<Path> pagesIn(Path folder) throws IOException {
    List<Path> pages = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        if (isPage(entry)) {
          pages.add(entry);
        } else if (Files.isDirectory(entry) && !isGenerated(entry)) {
          pages.addAll(pagesIn(entry));
        }
      }
    }
    return pages;
  }

  private static boolean isPage(Path file) {
    return file.toString().endsWith(".md");
  }

  private static boolean isGenerated(Path folder) {
    return folder.getFileName().toString().matches("\\..*|target|hive-ojai-data");
  }
}
