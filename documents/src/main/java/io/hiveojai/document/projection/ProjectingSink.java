package io.hiveojai.document.projection;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.ForwardingSink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Passes on only the nested fields that a projection needs. It is for stores that always read whole
 * documents.
 */
public final class ProjectingSink implements MapSink {
  private final Projection wanted;
  private final MapSink target;

  public ProjectingSink(Projection wanted, MapSink target) {
    this.wanted = wanted;
    this.target = target;
  }

  /** Wraps sinks only if the projection is nested, as a sink skips top-level fields itself. */
  public static UnaryOperator<MapSink> by(Projection wanted) {
    return wanted.isNested()
        ? target -> new ProjectingSink(wanted, target)
        : UnaryOperator.identity();
  }

  @Override
  public @Nullable ValueSink field(String name) {
    Projection below = wanted.within(name);
    ValueSink value = below == null ? null : target.field(name);
    return below == null || value == null || below == Projection.ALL ? value : prune(below, value);
  }

  @Override
  public void end() {
    target.end();
  }

  /** Wraps the sink of a value, of which only some members are wanted. */
  public static ValueSink prune(Projection wanted, ValueSink target) {
    return new ForwardingSink(target) {
      @Override
      public MapSink putMap() {
        return new ProjectingSink(wanted, target.putMap());
      }

      @Override
      public ArraySink putArray() {
        ArraySink elements = target.putArray();
        return new ArraySink() {
          @Override
          public ValueSink element() {
            return prune(wanted, elements.element());
          }

          @Override
          public void end() {
            elements.end();
          }
        };
      }
    };
  }
}
