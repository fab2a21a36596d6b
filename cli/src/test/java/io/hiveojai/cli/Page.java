package io.hiveojai.cli;

import static java.util.regex.Pattern.DOTALL;
import static java.util.regex.Pattern.MULTILINE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The parts of a Markdown page that the tests check: code blocks, links and headings. */
record Page(String text) {
  private static final Pattern CODE_BLOCK =
      Pattern.compile("^ *```(\\w*)\n(.*?)^ *```$", MULTILINE | DOTALL);
  private static final Pattern CODE_SPAN = Pattern.compile("(`+).+?\\1", DOTALL);
  private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)[^)]*\\)");
  private static final Pattern HEADING = Pattern.compile("^#+ +(.+)$", MULTILINE);

  record CodeBlock(String language, String text) {}

  static Page read(Path file) throws IOException {
    return new Page(Files.readString(file));
  }

  List<CodeBlock> codeBlocks() {
    return CODE_BLOCK
        .matcher(text)
        .results()
        .map(block -> new CodeBlock(block.group(1), block.group(2)))
        .toList();
  }

  /** The targets of the links and images that are not URLs. */
  List<String> relativeLinks() {
    return LINK.matcher(CODE_SPAN.matcher(prose()).replaceAll(""))
        .results()
        .map(link -> link.group(1))
        .filter(target -> !target.contains(":"))
        .toList();
  }

  /** The anchors that GitHub gives the headings. It numbers those that repeat. */
  Set<String> anchors() {
    Set<String> anchors = new HashSet<>();
    for (MatchResult heading : HEADING.matcher(prose()).results().toList()) {
      String name =
          LINK.matcher(heading.group(1))
              .replaceAll("")
              .toLowerCase(Locale.ROOT)
              .replaceAll("[^\\p{L}\\p{N}_ -]", "")
              .replace(' ', '-');
      String anchor = name;
      for (int repeat = 1; !anchors.add(anchor); repeat++) {
        anchor = name + "-" + repeat;
      }
    }
    return anchors;
  }

  private String prose() {
    return CODE_BLOCK.matcher(text).replaceAll("");
  }
}
