package io.hiveojai.sql;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of a SQL test: each method gets a clean session, database and store. */
@SuppressWarnings("NullAway.Init") // JUnit calls enterSandbox before anything reads the fields.
public abstract class OnHive {
  protected Hive hive;
  private Sandbox sandbox;

  @BeforeEach
  final void enterSandbox() throws IOException {
    sandbox = new Sandbox();
    hive = sandbox.connect();
  }

  @AfterEach
  final void leaveSandbox() {
    if (sandbox != null) {
      sandbox.close();
    }
  }
}
