package io.hiveojai.sql.embedded;

import io.hiveojai.sql.Server;
import io.hiveojai.sql.Session;
import io.hiveojai.sql.SetUp;
import java.nio.file.Path;
import org.apache.hive.service.cli.CLIService;

/** What the adapters for a Hive in this JVM share; each only starts its own version. */
public abstract class EmbeddedServer implements Server {
  private final CLIService service;

  protected EmbeddedServer(CLIService service) {
    this.service = service;
    KryoPerLoader.install();
    LoggedFailures.install();
  }

  @Override
  public final Path warehouse() {
    return SetUp.home().resolve("warehouse");
  }

  @Override
  public final Session connect() {
    return new SessionThread(service);
  }
}
