package io.hiveojai.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.SocketException;
import org.junit.jupiter.api.Test;

class StandardStreamsTest {
  @Test
  void aBrokenConnectionToAStoreIsNotTakenForAClosedOutput() {
    Exception failure = new IOException("Cannot write /t.", new SocketException("Broken pipe"));

    assertThat(StandardStreams.isClosedPipe(failure)).isFalse();
  }
}
