package io.hiveojai.driver.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.store.filter.FieldTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which tests of fields a store is given for a query. */
class OjaiPushDownTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'$eq':{'a.b.c':'x'}}                       | [a, b, c] STRING IN [x]
          {'$in':{'`a.b`._id':[1,2]}}                 | [a.b, _id] LONG IN [1, 2]
          {'$in':{'n':[1,'x',2.5,2]}}                 | ([n] LONG IN [1, 2] or [n] STRING IN [x] or [n] DOUBLE IN [2.5])
          {'$eq':{'n':true}}                          | [n] BOOLEAN IN [1]
          {'$eq':{'n':{'$numberShort':7}}}            | [n] SHORT IN [7]
          {'$eq':{'n':{'$numberFloat':0.1}}}          | [n] DOUBLE IN [0.1]
          {'$eq':{'n':-0.0}}                          | [n] LONG IN [0]
          {'$eq':{'n':{'$decimal':'19.90'}}}          | [n] DECIMAL IN [1990]
          {'$eq':{'n':{'$dateDay':'1970-01-03'}}}     | [n] DATE IN [2]
          {'$eq':{'n':{'$date':'1970-01-01T00:00:00.002Z'}}} | [n] TIMESTAMP AT_LEAST [2000000] and [n] TIMESTAMP AT_MOST [2999999]
          {'$eq':{'n':1,'tags[]':'x'}}                | [n] LONG IN [1]
          {'$eq':{'n':1e18}}                          | ""
          {'$eq':{'n':{'$decimal':'1E+30'}}}          | ""
          {'$gt':{'n':{'$decimal':'1.5'}}}            | ""
          {'$in':{'n':[1,null]}}                      | ""
          {'$in':{'_id':['a',1]}}                     | ""
          """)
  void aConditionReachesTheStoreAs(String condition, String tests) {
    String query = "{\"$where\":" + condition.replace('\'', '"') + "}";

    String pushed =
        new CompiledQuery(QueryBuilder.parse(query))
            .filter
            .condition()
            .fold(
                OjaiPushDownTest::spell,
                all -> String.join(" and ", all),
                any -> "(" + String.join(" or ", any) + ")");

    assertThat(pushed).isEqualTo(tests);
  }

  private static String spell(FieldTest test) {
    assertThat(test.isStrict()).isTrue();
    return "%s %s %s %s"
        .formatted(
            test.path(),
            test.shape().type(),
            test.comparison(),
            test.values().stream()
                .map(value -> value instanceof byte[] text ? new String(text, UTF_8) : value)
                .toList());
  }
}
