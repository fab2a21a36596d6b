package io.hiveojai.driver.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.driver.OnStore;
import io.hiveojai.driver.tree.NullValue;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.TreeJson;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;
import org.ojai.store.QueryCondition.Op;
import org.ojai.store.SortOrder;
import org.ojai.types.ODate;

class OjaiQueryTest extends OnStore {
  @BeforeEach
  void fill() {
    put(
        "{'_id':'a','n':1,'name':'Ann','tags':['x','y'],'home':{'city':'Oslo','zip':1},'pets':[{'kind':'cat','age':2},{'kind':'dog','age':9}]}",
        "{'_id':'b','n':2.5,'name':'Bo_','tags':[],'pets':[{'kind':'cat','age':9}]}",
        "{'_id':'c','n':'3','Name':'Cy','home':null}",
        "{'_id':'d','n':9007199254740993,'day':{'$dateDay':'2024-02-29'}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'$eq':{'n':1.0}}                                    | a
          {'$eq':{'n':9007199254740992}}                       | ""
          {'$gt':{'n':1}}                                      | b d
          {'$ne':{'n':1}}                                      | b c d
          {'$between':{'_id':['b','c']}}                       | b c
          {'$in':{'n':[1,'3']}}                                | a c
          {'$notin':{'_id':['a','d']}}                         | b c
          {'$exists':'home'}                                   | a c
          {'$notexists':'name'}                                | c d
          {'$eq':{'home':null}}                                | c
          {'$eq':{'home':{'zip':1,'city':'Oslo'}}}             | a
          {'$typeof':{'n':'double'}}                           | b
          {'$like':{'name':'%n'}}                              | a
          {'$like':{'name':['B_!_','!']}}                      | b
          {'$notlike':{'name':'A%'}}                           | b
          {'$matches':{'name':'^[AC]'}}                        | a
          {'$sizeof':{'tags':{'$lt':2}}}                       | b
          {'$eq':{'tags[]':'y'}}                               | a
          {'$eq':{'pets[1].age':9}}                            | a
          {'$le':{'day':{'$dateDay':'2024-03-01'}}}            | d
          {'$or':[{'$eq':{'_id':'d'}},{'$lt':{'name':'B'}}]}   | a d
          {'$eq':{'pets[].kind':'cat','pets[].age':9}}         | a b
          {'$elementAnd':{'pets[]':[{'$eq':{'kind':'cat'}},{'$eq':{'age':9}}]}} | b
          """)
  void aConditionFinds(String condition, String ids) {
    Query query = connection.newQuery().select("_id").where(condition.replace('\'', '"')).build();

    assertThat(idsOf(query)).isEqualTo(ids);
    assertThat(idsOf(connection.newQuery(query.asJsonString()))).isEqualTo(ids);
  }

  @Test
  void aBuiltConditionNestsAndCannotChange() {
    QueryCondition condition =
        connection
            .newCondition()
            .or()
            .and()
            .like("name", "%")
            .is("n", Op.GREATER, 2f)
            .close()
            .typeOf(FieldPath.parseFrom("home"), Value.Type.NULL)
            .build();

    assertThat(idsOf(connection.newQuery().where(condition))).isEqualTo("b c");
    assertThat(idsOf(connection.newQuery().where(condition.asJsonString()))).isEqualTo("b c");
    assertThat((Object) store.findById("a", condition)).isNull();
    assertThatThrownBy(() -> condition.exists("n")).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> connection.newCondition().matches("n", "("))
        .isInstanceOf(PatternSyntaxException.class);
  }

  @Test
  void aQueryOrdersSkipsLimitsAndSelects() {
    assertThat(idsOf(connection.newQuery().orderBy("name", "DESC").orderBy("_id", SortOrder.DESC)))
        .isEqualTo("b a d c");
    assertThat(idsOf(connection.newQuery().offset(1).limit(2))).isEqualTo("b c");
    assertThat(idsOf(connection.newQuery("{\"$orderby\":{\"_id\":\"desc\"},\"$limit\":1}")))
        .isEqualTo("d");
    assertThat(store.findById("a", "*").asMap()).isEqualTo(store.findById("a").asMap());
    assertDocument(
        store.findById("a", "home.city", "pets[].age", "tags[1]", "none"),
        "{'tags':['y'],'home':{'city':'Oslo'},'pets':[{'age':2},{'age':9}]}");
  }

  @Test
  void aMalformedQueryIsRefusedWithItsFault() {
    assertThatThrownBy(() -> connection.newQuery("{\"$wher\":{}}"))
        .hasMessageContaining("\"$wher\" is none of");
    assertThatThrownBy(() -> connection.newQuery().where("{\"$equals\":{\"n\":1}}"))
        .hasMessageContaining("is no operator");
    assertThatThrownBy(() -> connection.newQuery().limit(-1))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> connection.newQuery().orderBy("n", "n"))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> connection.newQuery().orderBy(new String[] {"n", "n"}))
        .hasMessageContaining("each field once");
  }

  @Test
  void whatTheStoreSkipsChangesNoAnswer() {
    Random random = new Random(Long.getLong("test.seed", 0) + 1);
    List<Object> values = List.of(1, 2L, 3L, 2.0, "1", "b", "bc", NullValue.VALUE);
    Supplier<Object> any =
        () ->
            values.get(
                random.nextInt(3) > 0 ? 1 + random.nextInt(2) : random.nextInt(values.size()));
    List<Document> documents = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      Map<String, Object> tree =
          Map.of(
              "_id",
              "k" + i,
              random.nextInt(9) == 0 ? "N" : "n",
              any.get(),
              "s",
              Map.of("t", any.get().toString()));
      documents.add(OjaiValues.toDocument(tree));
    }
    store.insertOrReplace(streamOf(documents));

    for (int i = 0; i < 200; i++) {
      String operator = List.of("$eq", "$lt", "$le", "$gt", "$ge").get(random.nextInt(5));
      String path = List.of("n", "N", "s.t", "_id").get(random.nextInt(4));
      Map<String, Object> test =
          Map.of(operator, Map.of(path, values.get(random.nextInt(values.size()))));
      // No store understands the second branch, which is never true.
      Map<String, Object> unpushed = Map.of("$or", List.of(test, Map.of("$exists", "never")));

      assertThat(idsOf(connection.newQuery().where(TreeJson.of(test))))
          .as(test.toString())
          .isEqualTo(idsOf(connection.newQuery().where(TreeJson.of(unpushed))));
    }
  }

  @Test
  void anIndexFindsEveryValueThatTheDriverTakesForEqual() throws IOException {
    List<Object> values =
        List.of(
            (byte) 2,
            (short) 2,
            2,
            2L,
            2f,
            2.0,
            new BigDecimal("2.00"),
            "2",
            true,
            0,
            0.0,
            -0.0,
            0.1,
            0.1f,
            new BigDecimal("0.1"),
            Double.NaN,
            1234567890123456800L,
            1.2345678901234568E18,
            ODate.fromDaysSinceEpoch(2),
            Instant.ofEpochMilli(2));
    Stores.open("file:" + folder, new Configuration())
        .open(TablePath.parse("/t"))
        .orElseThrow()
        .setIndexes(List.of(List.of("s", "v")));
    List<Document> documents = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      Object value = values.get(i % values.size());
      documents.add(OjaiValues.toDocument(Map.of("_id", "k" + i, "s", Map.of("v", value))));
    }
    store.insertOrReplace(streamOf(documents));

    for (Document sample : documents.subList(0, values.size())) {
      List<Object> operands = List.of(sample.getValue("s.v").getObject());
      QueryCondition in = connection.newCondition().in("s.v", operands).build();
      // No store understands the second branch, which is never true.
      QueryCondition unpushed = connection.newCondition().or().condition(in).exists("no").build();

      assertThat(idsOf(connection.newQuery().where(in)))
          .as(in.toString())
          .isNotEmpty()
          .isEqualTo(idsOf(connection.newQuery().where(unpushed)));
    }
  }

  private String idsOf(Query query) {
    return all(store.find(query)).stream()
        .map(Document::getIdString)
        .collect(Collectors.joining(" "));
  }
}
