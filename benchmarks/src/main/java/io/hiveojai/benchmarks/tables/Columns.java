package io.hiveojai.benchmarks.tables;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import org.apache.orc.TypeDescription;

/** A table's columns, each as its name, a space and its type. The first is the id. */
public record Columns(List<String> declarations) {
  public static Columns of(String... declarations) {
    return new Columns(Arrays.asList(declarations));
  }

  String ddl() {
    return declarations.stream().collect(joining(", ", "(", ")"));
  }

  public TypeDescription struct() {
    return TypeDescription.fromString(
        declarations.stream().map(c -> c.replace(' ', ':')).collect(joining(",", "struct<", ">")));
  }

  List<String> names() {
    return declarations.stream().map(c -> c.substring(0, c.indexOf(' '))).toList();
  }

  List<String> types() {
    return declarations.stream().map(c -> c.substring(c.indexOf(' ') + 1)).toList();
  }
}
