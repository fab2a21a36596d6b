package io.hiveojai.compat;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;

class PortableSerDeTest {
  @Test
  void aRefusalOfInitializeIsRepeatedByEachUse() {
    SerDeException refusal = new SerDeException("Cannot use 'no'.");
    PortableSerDe serDe = new Failing(refusal);

    assertThatThrownBy(() -> serDe.initialize(null, new Properties(), null)).isSameAs(refusal);
    assertThatThrownBy(serDe::getObjectInspector).isSameAs(refusal);
    assertThatThrownBy(() -> serDe.deserialize(new Text())).isSameAs(refusal);
  }

  @Test
  void anyOtherFailureIsTheCauseOfEachUse() {
    Exception failure = new IllegalArgumentException("Cannot parse it.");
    PortableSerDe serDe = new Failing(failure);

    assertThatThrownBy(() -> serDe.initialize(null, new Properties())).isSameAs(failure);
    assertThatThrownBy(serDe::getObjectInspector)
        .hasMessageContaining("Cannot parse it.")
        .hasCause(failure);
  }

  private static final class Failing extends PortableSerDe {
    private final Exception failure;

    Failing(Exception failure) {
      this.failure = failure;
    }

    @Override
    protected Codec newCodec(Properties table, Properties partition, Configuration conf)
        throws SerDeException {
      if (failure instanceof SerDeException) {
        throw (SerDeException) failure;
      }
      throw (RuntimeException) failure;
    }

    @Override
    public Class<? extends Writable> getSerializedClass() {
      return Text.class;
    }
  }
}
