package io.hiveojai.mapping;

import io.hiveojai.document.DocumentSource;
import io.hiveojai.document.TreeSink;
import io.hiveojai.document.Trees;
import io.hiveojai.document.ValueSink;
import io.hiveojai.mapping.read.FaultPolicy;
import io.hiveojai.mapping.read.RowConverter;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.Dialect;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.mapping.write.RowEmitters;
import java.lang.reflect.Proxy;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.mapred.Reporter;

/** A table {@code t} with the one column {@code v}. */
final class Table {
  private final TableMapping mapping;
  private final RowConverter converter;
  private final FaultPolicy policy;
  private long counted;

  /** The properties alternate between keys and values. */
  Table(String type, String... properties) throws DefinitionException {
    Map<String, String> values =
        new HashMap<>(Map.of("name", "t", "columns", "v", "columns.types", type));
    for (int i = 0; i < properties.length; i += 2) {
      values.put(properties[i], properties[i + 1]);
    }
    TableProperties table = new TableProperties(values);
    mapping = new TableMapping(table, Dialect.ofJson(table), Map.of());
    converter = new RowConverter(mapping, BitSet.valueOf(new byte[] {1}));
    Reporter reporter =
        (Reporter)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Reporter.class},
                (proxy, method, args) -> counted += (Long) args[2]);
    policy = new FaultPolicy("t", () -> "document 1", () -> reporter);
  }

  /** The column's value as Hive prints it. */
  String read(Map<String, Object> document) {
    return convert(sink -> Trees.pushFields(document, sink));
  }

  String read(Consumer<ValueSink> value) {
    return convert(
        sink -> {
          value.accept(sink.field("v"));
          sink.end();
        });
  }

  private String convert(DocumentSource<RuntimeException> document) {
    converter.convert(document);
    if (converter.fault() != null) {
      policy.handle(converter.fault(), mapping.onError());
    }
    return SerDeUtils.getJSONString(converter.values()[0], mapping.columns().get(0).type());
  }

  /** The document that the last row read becomes. */
  Map<String, Object> write() throws DefinitionException {
    return write(converter.values()[0]);
  }

  Map<String, Object> write(Object value) throws DefinitionException {
    Map<String, Object> document = new LinkedHashMap<>();
    new RowEmitters(mapping, column -> true)
        .of(mapping.rowInspector())
        .emit(new Object[] {value}, TreeSink.into(document));
    return document;
  }

  long counted() {
    return counted;
  }
}
