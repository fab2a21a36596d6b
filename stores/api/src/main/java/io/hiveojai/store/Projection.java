package io.hiveojai.store;

import io.hiveojai.document.FieldNames;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The top-level fields that a reader needs. A store may deliver others too. */
public final class Projection {
  public static final Projection ALL = new Projection(null);

  private final @Nullable Set<String> folded;

  private Projection(@Nullable Set<String> folded) {
    this.folded = folded;
  }

  /** These fields, in any letter case. */
  public static Projection of(Collection<String> fields) {
    return new Projection(fields.stream().map(FieldNames::fold).collect(Collectors.toSet()));
  }

  public boolean includes(String field) {
    return folded == null || folded.contains(FieldNames.fold(field));
  }
}
