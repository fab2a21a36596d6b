package io.hiveojai.driver.query;

import com.google.common.collect.AbstractIterator;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.TreeBuilder;
import io.hiveojai.driver.tree.ValueTrees;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.OrderedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentListener;
import org.ojai.base.QueryResultBase;
import org.ojai.exceptions.QueryTimeoutException;
import org.ojai.json.Json;
import org.ojai.store.exceptions.StoreException;

/** Runs a query on the version of a table that is the latest when it starts. */
public final class TableQueryResult extends QueryResultBase {
  private final CompiledQuery plan;
  private final OrderedReader documents;
  private long asked;

  public TableQueryResult(DocumentTable table, CompiledQuery plan) throws IOException {
    this.plan = plan;
    documents = new OrderedReader(table, table.versionToRead(), plan.filter, plan.projection);
  }

  @Override
  protected Iterator<Document> iteratorDerived() {
    return new AbstractIterator<Document>() {
      private @Nullable Iterator<Map<String, Object>> sorted;
      private long taken;

      @Override
      protected @Nullable Document computeNext() {
        checkOpen();
        asked = System.nanoTime();
        while (taken - plan.offset < plan.limit) {
          Map<String, Object> next = nextInOrder();
          if (next == null) {
            break;
          }
          if (taken++ >= plan.offset) {
            Object kept = plan.selected.isEmpty() ? next : FieldSelector.of(next, plan.selected);
            return OjaiValues.toDocument(
                kept == null ? Collections.emptyMap() : ValueTrees.map(kept));
          }
        }
        return endOfData();
      }

      private @Nullable Map<String, Object> nextInOrder() {
        if (plan.order == null) {
          return nextMatch();
        }
        if (sorted == null) {
          sorted = sort(plan.order).iterator();
        }
        return sorted.hasNext() ? sorted.next() : null;
      }
    };
  }

  /**
   * Sorts the matches, holding at most twice as many as offset and limit need. Ties keep id order.
   */
  private List<Map<String, Object>> sort(Comparator<Object> order) {
    long needed =
        Math.min(Integer.MAX_VALUE, plan.offset) + Math.min(Integer.MAX_VALUE, plan.limit);
    List<Map<String, Object>> first = new ArrayList<>();
    for (Map<String, Object> next; (next = nextMatch()) != null; ) {
      first.add(next);
      if (first.size() > 2 * needed) {
        first.sort(order);
        first.subList((int) needed, first.size()).clear();
      }
    }
    first.sort(order);
    return first;
  }

  private @Nullable Map<String, Object> nextMatch() {
    try {
      while (documents.next()) {
        if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - asked) > plan.timeoutMillis) {
          throw new QueryTimeoutException(
              "Cannot finish the query within " + plan.timeoutMillis + " ms.");
        }
        Map<String, Object> document = new LinkedHashMap<>();
        documents.push(TreeBuilder.into(document));
        if (plan.matches(document)) {
          return document;
        }
      }
      return null;
    } catch (IOException e) {
      throw new StoreException(e.getMessage(), e);
    }
  }

  @Override
  public void streamTo(DocumentListener listener) {
    Iterator<Document> all = iterator();
    try {
      boolean wanted = true;
      while (wanted && all.hasNext()) {
        wanted = listener.documentArrived(all.next());
      }
    } catch (RuntimeException e) {
      listener.failed(e);
      return;
    }
    listener.eos();
  }

  @Override
  public Document getQueryPlan() {
    return Json.newDocument()
        .set("scan", plan.filter.ids().isAll() ? "all ids" : "some ids")
        .set("sort", plan.order != null);
  }

  @Override
  protected void closeDerived() {
    try {
      documents.close();
    } catch (IOException e) {
      throw new StoreException(e.getMessage(), e);
    }
  }
}
