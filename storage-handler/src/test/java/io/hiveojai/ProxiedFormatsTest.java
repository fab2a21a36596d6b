package io.hiveojai;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.compat.InputFormatProxy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProxiedFormatsTest {
  /** Under ADD JAR, Hive sees only the proxy, and would miss an interface that it lacks. */
  @ParameterizedTest
  @ValueSource(
      strings = {"io.hiveojai.hive.read.DocumentInputFormat", "io.hiveojai.json.JsonInputFormat"})
  void theProxyHasEveryInterfaceOfTheFormat(String format) throws ClassNotFoundException {
    assertThat(Class.forName(format).getInterfaces())
        .isNotEmpty()
        .isSubsetOf(InputFormatProxy.class.getInterfaces());
  }
}
