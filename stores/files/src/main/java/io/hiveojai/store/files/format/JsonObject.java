package io.hiveojai.store.files.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An object of a metadata file. Its values are text, whole numbers, truths, lists and objects. */
public final class JsonObject {
  private static final JsonFactory JSON = new JsonFactory();

  private final Map<String, Object> members = new LinkedHashMap<>();

  public static JsonObject parse(String text) throws IOException {
    try (JsonParser in = JSON.createParser(text)) {
      in.nextToken();
      return (JsonObject) Objects.requireNonNull(read(in));
    }
  }

  /** Leaves the member out if the value is null. */
  public JsonObject put(String name, @Nullable Object value) {
    if (value != null) {
      members.put(name, value);
    }
    return this;
  }

  public boolean has(String name) {
    return members.containsKey(name);
  }

  public long number(String name) {
    return ((Number) get(name)).longValue();
  }

  public long number(String name, long ifAbsent) {
    return has(name) ? number(name) : ifAbsent;
  }

  public String text(String name) {
    return (String) get(name);
  }

  public boolean truth(String name) {
    return (Boolean) get(name);
  }

  public JsonObject object(String name) {
    return (JsonObject) get(name);
  }

  public <T> List<T> list(String name, Class<T> type) {
    return ((List<?>) get(name)).stream().map(type::cast).collect(Collectors.toList());
  }

  @Override
  public String toString() {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text).useDefaultPrettyPrinter()) {
      write(this, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private Object get(String name) {
    return Objects.requireNonNull(members.get(name), () -> "it has no member " + name);
  }

  private static @Nullable Object read(JsonParser in) throws IOException {
    switch (in.currentToken()) {
      case START_OBJECT:
        JsonObject object = new JsonObject();
        for (String name; (name = in.nextFieldName()) != null; ) {
          in.nextToken();
          object.put(name, read(in));
        }
        return object;
      case START_ARRAY:
        List<@Nullable Object> list = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          list.add(read(in));
        }
        return list;
      case VALUE_STRING:
        return in.getText();
      case VALUE_NUMBER_INT:
        return in.getLongValue();
      case VALUE_NULL:
        return null;
      default:
        return in.getBooleanValue();
    }
  }

  private static void write(Object value, JsonGenerator out) throws IOException {
    if (value instanceof JsonObject) {
      out.writeStartObject();
      for (Map.Entry<String, Object> member : ((JsonObject) value).members.entrySet()) {
        out.writeFieldName(member.getKey());
        write(member.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof List) {
      out.writeStartArray();
      for (Object element : (List<?>) value) {
        write(element, out);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }
}
