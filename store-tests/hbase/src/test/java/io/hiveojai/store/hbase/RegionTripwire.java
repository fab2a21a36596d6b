package io.hiveojai.store.hbase;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.coprocessor.ObserverContext;
import org.apache.hadoop.hbase.coprocessor.RegionCoprocessor;
import org.apache.hadoop.hbase.coprocessor.RegionCoprocessorEnvironment;
import org.apache.hadoop.hbase.coprocessor.RegionObserver;
import org.apache.hadoop.hbase.regionserver.MiniBatchOperationInProgress;
import org.apache.hadoop.hbase.util.Pair;

/** Runs a test's action in the region server, before each change to a document table. */
public final class RegionTripwire implements RegionCoprocessor, RegionObserver {
  static final AtomicInteger LOADS = new AtomicInteger();
  static volatile Action action = region -> {};

  interface Action {
    void before(RegionCoprocessorEnvironment region) throws IOException;
  }

  /** Fails the change with this number, from 1, and every later one. */
  static void failFrom(int call) {
    AtomicInteger calls = new AtomicInteger();
    action =
        region -> {
          if (calls.incrementAndGet() >= call) {
            throw new DoNotRetryIOException("The test broke the server.");
          }
        };
  }

  static void reset() {
    action = region -> {};
  }

  @Override
  public Optional<RegionObserver> getRegionObserver() {
    return Optional.of(this);
  }

  @Override
  public void preBatchMutate(
      ObserverContext<RegionCoprocessorEnvironment> context,
      MiniBatchOperationInProgress<Mutation> batch)
      throws IOException {
    if (!context.getEnvironment().getRegionInfo().getTable().isSystemTable()) {
      action.before(context.getEnvironment());
    }
  }

  @Override
  public void preBulkLoadHFile(
      ObserverContext<RegionCoprocessorEnvironment> context, List<Pair<byte[], String>> files)
      throws IOException {
    LOADS.incrementAndGet();
    action.before(context.getEnvironment());
  }
}
