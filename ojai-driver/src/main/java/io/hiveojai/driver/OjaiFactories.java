package io.hiveojai.driver;

import io.hiveojai.driver.mutation.MutationBuilder;
import io.hiveojai.driver.query.ConditionBuilder;
import io.hiveojai.driver.query.QueryBuilder;
import java.util.Map;
import org.ojai.Document;
import org.ojai.DocumentBuilder;
import org.ojai.json.Json;
import org.ojai.store.DocumentMutation;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;
import org.ojai.store.ValueBuilder;

/** The factory methods that OJAI asks of both a driver and a connection. */
public abstract class OjaiFactories {
  OjaiFactories() {}

  public final ValueBuilder getValueBuilder() {
    return Json.getValueBuilder();
  }

  public final Document newDocument() {
    return Json.newDocument();
  }

  public final Document newDocument(String json) {
    return Json.newDocument(json);
  }

  public final Document newDocument(Map<String, Object> map) {
    return Json.newDocument(map);
  }

  public final Document newDocument(Object bean) {
    return Json.newDocument(bean);
  }

  public final DocumentBuilder newDocumentBuilder() {
    return Json.newDocumentBuilder();
  }

  public final DocumentMutation newMutation() {
    return MutationBuilder.newMutation();
  }

  public final QueryCondition newCondition() {
    return ConditionBuilder.newCondition();
  }

  public final Query newQuery() {
    return new QueryBuilder();
  }

  public final Query newQuery(String json) {
    return QueryBuilder.parse(json);
  }
}
