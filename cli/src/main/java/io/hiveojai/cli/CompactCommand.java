package io.hiveojai.cli;

import io.hiveojai.cli.options.TableArgument;
import io.hiveojai.cli.process.ProgressBar;
import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.io.BackgroundTask;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "compact",
    description =
        "Merge a table's overlapping files, which speeds up scans. Other writes can go on.",
    footer = {"  hive-ojai compact --table /apps/users"})
final class CompactCommand implements Subcommand {
  private static final long SPLIT_BYTES = 64 << 20;

  @Mixin private TableArgument table = new TableArgument();

  @Override
  public void run() throws IOException {
    DocumentTable documents = table.open();
    WriteId write = new WriteId(UUID.randomUUID(), documents.version());
    List<Split> splits = documents.planCompaction(SPLIT_BYTES);
    // Compactions in a JVM share one memory budget, so more threads would mostly wait.
    ExecutorService threads =
        Executors.newFixedThreadPool(Math.min(3, Runtime.getRuntime().availableProcessors()));
    List<Future<StagedPart>> tasks = new ArrayList<>();
    splits.forEach(
        split -> tasks.add(threads.submit(() -> documents.compact(write, split, () -> {}))));
    LongSupplier done = () -> tasks.stream().filter(Future::isDone).count();
    try (ProgressBar progress = new ProgressBar("Compacting", done, splits.size(), "parts")) {
      List<StagedPart> parts = new ArrayList<>();
      for (Future<StagedPart> task : tasks) {
        parts.add(BackgroundTask.resultOf(task));
      }
      documents.commit(write, parts, CommitMode.UPSERT);
    } finally {
      threads.shutdownNow();
    }
    long bytes = splits.stream().mapToLong(Split::bytes).sum();
    StandardStreams.ERR.println(
        bytes == 0
            ? table.path() + " has nothing to compact."
            : String.format(Locale.ROOT, "Compacted %,.1f MB of %s.", bytes / 1e6, table.path()));
  }
}
