package io.hiveojai.hive.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.hive.table.WriteMode;
import java.util.Arrays;
import java.util.BitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SinkOperationTest {
  @Test
  void anUpdateReachesItsTasksWhole() {
    SinkOperation update =
        new SinkOperation(SinkOperation.Kind.UPDATE, bits(1, 9), bits(9), bits(2));

    SinkOperation unpacked = SinkOperation.unpack(update.pack());

    assertThat(unpacked)
        .usingRecursiveComparison()
        .withEqualsForType(BitSet::equals, BitSet.class)
        .isEqualTo(update);
  }

  @Test
  void theDeleteHalfOfAnUpdateIsIdleUnlessItHasColumnsToCheck() {
    SinkOperation half = SinkOperation.of(SinkOperation.Kind.NONE);

    assertThat(half.isIdle()).isTrue();
    assertThat(half.checking(bits(1)).isIdle()).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void everyWriteModeIsAnInsert(WriteMode mode) {
    assertThat(SinkOperation.of(mode).isOfInsert()).isTrue();
  }

  private static BitSet bits(int... indexes) {
    BitSet bits = new BitSet();
    Arrays.stream(indexes).forEach(bits::set);
    return bits;
  }
}
