package io.hiveojai.sql;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One connection to a {@link Server}. Any thread may call it; statements run one after another. */
public interface Session {
  /** Completes with every row of the result, or with a {@link StatementFailure}. */
  CompletableFuture<List<Object[]>> submit(String statement);

  /** Forgets settings, variables and temporary functions, and keeps the added JARs. */
  CompletableFuture<?> reset();
}
