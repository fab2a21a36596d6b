package io.hiveojai.cli.schema;

import com.google.common.collect.Iterables;
import io.hiveojai.cli.input.InputFile;
import io.hiveojai.cli.input.InputFiles;
import io.hiveojai.cli.message.Phrases;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a stage table's rows come from.
 *
 * @param folder the table's location, if Hive would find the same files there
 * @param partitionKeys the keys of the folders below it, such as dt for {@code dt=2027-01-01}
 * @param hasOddValues whether a value has other characters than letters, digits, - and .
 * @param files the local files to load if there is no such folder
 * @param notes what the user should know
 */
public record StageSource(
    @Nullable String folder,
    List<String> partitionKeys,
    boolean hasOddValues,
    List<String> files,
    List<String> notes) {

  /** The arguments are those of the command line, and the inputs are the files that they name. */
  public static StageSource of(List<String> arguments, List<InputFile> inputs) throws IOException {
    for (InputFile input : inputs) {
      if (InputFiles.isHidden(input.baseName())) {
        throw new IOException(
            "Cannot stage "
                + input.name()
                + ": Hive passes over a file whose name starts with a dot or an underscore.");
      } else if (input.name().matches("([^/]*://[^/]*+|file:)?+.*:.*/.*")) {
        throw new IOException(
            "Cannot stage "
                + input.name()
                + ": Hadoop cannot read a folder whose name has a colon. Write %3A in its place, as"
                + " Hive does.");
      }
    }
    String named = arguments.get(0).replaceFirst("/+$", "");
    Set<List<String>> keys = new HashSet<>();
    boolean isWhole = arguments.size() == 1;
    for (InputFile input : inputs) {
      Optional<List<String>> own = keysBelow(named, input);
      own.ifPresent(keys::add);
      isWhole &= own.isPresent();
    }
    if (!isWhole || keys.size() > 1) {
      return ofCopies(inputs);
    }
    File local = new File(named);
    String folder =
        local.isDirectory() ? "file:" + local.toPath().toAbsolutePath().normalize() : named;
    boolean odd =
        inputs.stream()
            .anyMatch(
                input ->
                    !input.name().substring(named.length()).matches("[\\w./=-]*/[^/]*|/[^/]*"));
    return new StageSource(folder, Iterables.getOnlyElement(keys), odd, List.of(), List.of());
  }

  /** Empty unless the file is in the folder, or has only partitions' folders in between. */
  private static Optional<List<String>> keysBelow(String folder, InputFile input) {
    if (!input.name().startsWith(folder + "/")) {
      return Optional.empty();
    }
    String below = input.name().substring(folder.length() + 1);
    List<String> keys =
        List.copyOf(new InputFile(below, input.bytes(), input.opener()).partition().keySet());
    return keys.size() == below.chars().filter(c -> c == '/').count()
        ? Optional.of(keys)
        : Optional.empty();
  }

  private static StageSource ofCopies(List<InputFile> inputs) {
    List<String> local = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (InputFile input : inputs) {
      File file = new File(input.name());
      if (input.bytes() >= 0 && file.isFile()) {
        local.add(file.getAbsolutePath());
      } else {
        others.add(input.name());
      }
    }
    List<String> notes = new ArrayList<>();
    if (!others.isEmpty()) {
      notes.add(
          "The table will not hold the records of "
              + Phrases.list(others)
              + ". Give it a LOCATION, or fill it with LOAD DATA.");
    }
    if (inputs.stream().anyMatch(input -> !input.partition().isEmpty())) {
      notes.add(
          "The table is not partitioned, so it lacks the values in the folders' names. For that,"
              + " name one folder in which all files lie below the same keys.");
    }
    return new StageSource(null, List.of(), false, local, notes);
  }
}
