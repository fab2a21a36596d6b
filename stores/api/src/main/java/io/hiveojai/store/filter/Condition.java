package io.hiveojai.store.filter;

import io.hiveojai.document.schema.Shape;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Tests of fields, combined with AND and OR. There is no NOT, so a store that cannot evaluate a
 * test may treat it as true, and then only returns too many documents.
 */
public final class Condition {
  public static final Condition ALWAYS = new Condition(Kind.ALL, Collections.emptyList(), null);

  private final Kind kind;
  private final List<Condition> parts;
  private final @Nullable FieldTest test;

  private Condition(Kind kind, List<Condition> parts, @Nullable FieldTest test) {
    this.kind = kind;
    this.parts = parts;
    this.test = test;
  }

  public static Condition of(FieldTest test) {
    return new Condition(Kind.TEST, Collections.emptyList(), test);
  }

  /** Matches text that starts with the prefix, which is UTF-8 and not empty. */
  public static Condition startingWith(List<String> path, byte[] prefix) {
    byte[] until = prefix.clone();
    // No byte of UTF-8 is 0xFF, so this does not overflow.
    until[until.length - 1]++;
    Shape text = Shape.of(Type.STRING);
    return allOf(
        Arrays.asList(
            of(new FieldTest(path, text, Comparison.AT_LEAST, Collections.singletonList(prefix))),
            of(new FieldTest(path, text, Comparison.LESS, Collections.singletonList(until)))));
  }

  public static Condition allOf(List<Condition> conditions) {
    List<Condition> parts = new ArrayList<>();
    conditions.forEach(condition -> parts.addAll(condition.conjuncts()));
    return parts.size() == 1 ? parts.get(0) : new Condition(Kind.ALL, parts, null);
  }

  /** Takes at least one condition. */
  public static Condition anyOf(List<Condition> conditions) {
    if (conditions.stream().anyMatch(Condition::isAlways)) {
      return ALWAYS;
    }
    return conditions.size() == 1 ? conditions.get(0) : new Condition(Kind.ANY, conditions, null);
  }

  /** Returns this condition with every test {@link FieldTest#isStrict strict}. */
  public Condition strict() {
    return fold(each -> of(each.strict()), Condition::allOf, Condition::anyOf);
  }

  public boolean isAlways() {
    return kind == Kind.ALL && parts.isEmpty();
  }

  /** The paths that it tests. */
  public List<List<String>> paths() {
    List<List<String>> paths = new ArrayList<>();
    if (test != null) {
      paths.add(test.path());
    }
    parts.forEach(part -> paths.addAll(part.paths()));
    return paths;
  }

  /** Translates the condition from its tests upwards. */
  public <T> T fold(
      Function<FieldTest, T> ofTest, Function<List<T>, T> all, Function<List<T>, T> any) {
    if (test != null) {
      return ofTest.apply(test);
    }
    List<T> folded = new ArrayList<>();
    parts.forEach(part -> folded.add(part.fold(ofTest, all, any)));
    return (kind == Kind.ALL ? all : any).apply(folded);
  }

  List<Condition> conjuncts() {
    return kind == Kind.ALL ? parts : Collections.singletonList(this);
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(kind.name());
    out.writeInt(parts.size());
    for (Condition part : parts) {
      part.write(out);
    }
    if (test != null) {
      test.write(out);
    }
  }

  static Condition read(DataInput in) throws IOException {
    Kind kind = Kind.valueOf(in.readUTF());
    List<Condition> parts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      parts.add(read(in));
    }
    return new Condition(kind, parts, kind == Kind.TEST ? FieldTest.read(in) : null);
  }

  private enum Kind {
    ALL,
    ANY,
    TEST
  }
}
