package io.hiveojai.store;

import io.hiveojai.document.text.Excerpt;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The name of a document table in its store, such as {@code /apps/users}. */
public final class TablePath {
  private final List<String> segments;

  private TablePath(List<String> segments) {
    this.segments = Collections.unmodifiableList(segments);
  }

  /** Throws {@link IllegalArgumentException} with the reason if the text is not a path. */
  public static TablePath parse(String text) {
    List<String> segments =
        Arrays.stream(text.split("/", -1)).filter(s -> !s.isEmpty()).collect(Collectors.toList());
    String shown = Excerpt.quoted(text);
    if (!text.startsWith("/") || segments.isEmpty()) {
      throw new IllegalArgumentException(
          shown + " is not a path that starts with a slash, such as \"/apps/users\".");
    }
    if (segments.contains(".") || segments.contains("..")) {
      throw new IllegalArgumentException(shown + " holds a \".\" or \"..\" step.");
    }
    if (text.chars().anyMatch(Character::isISOControl)) {
      throw new IllegalArgumentException(shown + " holds a control character.");
    }
    return new TablePath(segments);
  }

  public List<String> segments() {
    return segments;
  }

  /** The error for what cannot be done with the table at this path. */
  public IOException refusal(String verb, DocumentStore store, String reason) {
    return new IOException(
        String.format("Cannot %s the document table %s in %s: %s", verb, this, store, reason));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TablePath && segments.equals(((TablePath) other).segments);
  }

  @Override
  public int hashCode() {
    return segments.hashCode();
  }

  @Override
  public String toString() {
    return "/" + String.join("/", segments);
  }
}
