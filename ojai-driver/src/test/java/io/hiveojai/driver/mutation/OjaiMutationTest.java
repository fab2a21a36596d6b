package io.hiveojai.driver.mutation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.driver.OnStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TablePath;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.ojai.store.DocumentMutation;
import org.ojai.store.exceptions.IllegalMutationException;

class OjaiMutationTest extends OnStore {
  @Test
  void operationsApplyInTheirOrder() {
    put(
        "{'_id':'a','n':{'$numberInt':60},'s':'x','list':[1,2,1],'m':{'k':{'old':1}},'odd':5,'b':{'$binary':'AQ=='}}");

    store.update(
        "a",
        connection
            .newMutation()
            .increment("n", 5.675)
            .decrement("fresh.count", (byte) 2)
            .append("s", "y")
            .append("b", new byte[] {2})
            .delete("list[2]")
            .append("list", List.of("z"))
            .merge("m", Map.of("k", Map.of("new", true)))
            .setOrReplace("odd.deep[0]", "v")
            .delete("s.none")
            .setNull("nothing"));

    assertDocument(
        store.findById("a"),
        "{'_id':'a','n':{'$numberInt':65},'s':'xy','list':[1,2,'z'],'m':{'k':{'old':1,'new':true}},'odd':{'deep':['v']},"
            + "'b':{'$binary':'AQI='},'fresh':{'count':{'$numberByte':-2}},'nothing':null}");
  }

  @Test
  void aMutationThatDoesNotFitChangesNothing() {
    String document = "{'_id':'a','n':{'$numberByte':127},'s':'x','list':[1]}";
    put(document);
    Supplier<DocumentMutation> begun = () -> connection.newMutation().set("s", "changed");

    for (DocumentMutation mutation :
        List.of(
            begun.get().set("n", "text"),
            begun.get().increment("n", 1),
            begun.get().increment("s", 1),
            begun.get().set("s.below", 1),
            begun.get().append("list", "x"),
            begun.get().merge("list", Map.of()),
            begun.get().set("list[5]", 1L),
            begun.get().set("_id", "b"))) {
      assertThatThrownBy(() -> store.update("a", mutation))
          .isInstanceOf(IllegalMutationException.class)
          .hasMessageContaining("document \"a\" of /t");
    }
    assertDocument(store.findById("a"), document);
  }

  @Test
  void anUpdateCreatesItsDocument() {
    store.increment("new", "a.b", 5L);

    assertDocument(store.findById("new"), "{'_id':'new','a':{'b':5}}");
  }

  @Test
  void anUpdateKeepsTheNanosecondsThatOjaiCannotShow() throws IOException {
    Instant time = Instant.ofEpochSecond(5, 123_456_789);
    Documents table =
        new Documents(
            io.hiveojai.store.provider.Stores.open("file:" + folder, new Configuration())
                .open(TablePath.parse("/t"))
                .orElseThrow(),
            Map.of());
    table.upsert(List.of(Map.of("_id", "a", "at", time)));

    store.increment("a", "n", 1);

    assertThat(store.findById("a").getTimestamp("at").getMillis()).isEqualTo(5123);
    assertThat(table.readAll()).containsExactly(Map.of("_id", "a", "at", time, "n", 1));
  }
}
