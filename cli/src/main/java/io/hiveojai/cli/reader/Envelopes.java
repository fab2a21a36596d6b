package io.hiveojai.cli.reader;

import com.google.common.collect.Iterables;
import io.hiveojai.cli.input.InputFile;
import io.hiveojai.json.file.EnvelopeFinder;
import io.hiveojai.json.file.RecordsPath;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Looks for an envelope around the rows of input files, and tells the user how to name it. */
public final class Envelopes {
  private static final int MOST_FILES = 20;

  private Envelopes() {}

  /** The id is the value of --id, if it was given. */
  public static Optional<RecordsPath> find(
      List<InputFile> inputs, @Nullable String id, Configuration conf) {
    EnvelopeFinder finder = new EnvelopeFinder(id);
    for (InputFile input : Iterables.limit(inputs, MOST_FILES)) {
      try (InputStream text = input.openText(conf, count -> {}).text) {
        if (finder.examine(text)) {
          break;
        }
      } catch (IOException reportedWhenItsRecordsAreRead) {
        break;
      }
    }
    return finder.found();
  }

  /** The option that names the path, as a shell takes it. */
  public static String optionFor(RecordsPath path) {
    String text = path.toString();
    return "--records " + (text.matches("[\\w.]+") ? text : "'" + text.replace("'", "'\\''") + "'");
  }
}
