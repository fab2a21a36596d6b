package io.hiveojai.mapping.convert;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.mapping.table.Dialect;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** Takes an array. */
class ToArray extends Converter implements ArraySink {
  private final List<@Nullable Object> list = new ArrayList<>();
  final ConverterPool elements;

  ToArray(ListObjectInspector type, Dialect dialect) {
    super("ARRAY");
    ObjectInspector element = type.getListElementObjectInspector();
    elements = new ConverterPool(() -> Converters.toElement(element, dialect));
  }

  @Override
  public ArraySink putArray() {
    elements.clear();
    return this;
  }

  @Override
  public ValueSink element() {
    return elements.add();
  }

  @Override
  public void end() {
    list.clear();
    for (int i = 0; i < elements.size(); i++) {
      Converter element = elements.get(i);
      list.add(element.value);
      if (element.fault != null) {
        fault = ConversionFault.both(fault, element.fault.under("[" + i + "]"));
      }
    }
    value = list;
  }
}
