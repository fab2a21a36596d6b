package io.hiveojai.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.driver.mutation.MutationBuilder;
import io.hiveojai.driver.write.OperationFactory;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.commit.PartialCommitException;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.ojai.store.exceptions.StoreException;

/** Outcomes of a commit that a real store gives only by chance. */
class OperationBatchTest extends OnStore {
  private interface Commit {
    void around(Callable<Object> real) throws Exception;
  }

  private OperationBatch incrementing(Commit commit, String... ids) throws IOException {
    TablePath path = TablePath.parse("/t");
    DocumentTable real =
        Stores.open("file:" + folder, new Configuration()).open(path).orElseThrow();
    Object table =
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {DocumentTable.class},
            (proxy, method, arguments) -> {
              if (!method.getName().equals("commit")) {
                return method.invoke(real, arguments);
              }
              commit.around(() -> method.invoke(real, arguments));
              return null;
            });
    OperationFactory operations =
        new OperationFactory(path, IdType.STRING, (type, id, fields) -> null);
    OperationBatch batch = new OperationBatch((DocumentTable) table, operations::requireStorable);
    for (String id : ids) {
      batch.add(operations.update(id, MutationBuilder.newMutation().increment("n", 1)));
    }
    return batch;
  }

  private int counter(String id) {
    return store.findById(id).getInt("n");
  }

  @Test
  void anErrorAfterTheCommitPointIsThrownAndRepeatsNothing() throws IOException {
    AtomicBoolean first = new AtomicBoolean(true);
    OperationBatch batch =
        incrementing(
            real -> {
              real.call();
              if (first.getAndSet(false)) {
                throw new OutOfMemoryError("in the compaction");
              }
            },
            "a");

    assertThatThrownBy(batch::commit).isInstanceOf(OutOfMemoryError.class);
    batch.commit();

    assertThat(counter("a")).isEqualTo(1);
  }

  @Test
  void afterAPartialCommitOnlyTheOtherDocumentsAreWrittenAgain() throws IOException {
    AtomicBoolean first = new AtomicBoolean(true);
    OperationBatch batch =
        incrementing(
            real -> {
              if (first.getAndSet(false)) {
                store.increment("a", "n", 1);
                throw new PartialCommitException("kept a", List.of(new byte[] {'a'}));
              }
              real.call();
            },
            "a",
            "b");

    assertThat(batch.commitOrGiveUp()).isEmpty();

    assertThat(List.of(counter("a"), counter("b"))).containsExactly(1, 1);
  }

  @Test
  @Tag("full")
  void endlessConflictsWithAnotherProgramEndInAnError() throws IOException {
    OperationBatch batch =
        incrementing(
            real -> {
              throw new ConflictException("again");
            },
            "a");

    assertThatThrownBy(batch::commit)
        .isExactlyInstanceOf(StoreException.class)
        .hasMessageContaining("another program keeps changing");
  }
}
