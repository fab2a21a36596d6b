package io.hiveojai.driver.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.LimitException;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.json.JsonWriter;
import io.hiveojai.document.json.MalformedRecordException;
import io.hiveojai.document.json.PlainNumbers;
import io.hiveojai.document.json.RecordParser;
import io.hiveojai.document.json.TaggedWriter;
import java.util.Map;

/** Reads and writes trees as OJAI's tagged JSON. Unlike OJAI's parser, it keeps integers exact. */
public final class TreeJson {
  private TreeJson() {}

  /** Throws {@link IllegalArgumentException} unless the text is one JSON object. */
  public static Map<String, Object> parse(String json) {
    DocumentEncoder encoder = new DocumentEncoder();
    byte[] utf8 = json.getBytes(UTF_8);
    try {
      new RecordParser().parse(utf8, 0, utf8.length, new PlainNumbers(encoder));
    } catch (MalformedRecordException | LimitException e) {
      throw new IllegalArgumentException("Cannot read the JSON: " + e.getMessage() + ".", e);
    }
    return ValueTrees.decode(encoder.encoded().toArray());
  }

  public static String of(Map<String, Object> tree) {
    StringBuilder text = new StringBuilder();
    JsonWriter json = new JsonWriter(utf8 -> text.append(new String(utf8.toArray(), UTF_8)));
    ValueTrees.pushFields(tree, new TaggedWriter(json).putMap());
    return text.toString();
  }
}
