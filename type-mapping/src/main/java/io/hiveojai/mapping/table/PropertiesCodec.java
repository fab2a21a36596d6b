package io.hiveojai.mapping.table;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.io.Text;

/**
 * Packs a map of properties into the value of one job property. The text is Base64, because Hadoop
 * would expand any {@code ${…}} in plain text.
 */
public final class PropertiesCodec {
  private PropertiesCodec() {}

  public static String pack(Map<String, String> values) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (Map.Entry<String, String> entry : values.entrySet()) {
      Text.writeString(out, entry.getKey());
      Text.writeString(out, entry.getValue());
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  public static Map<String, String> unpack(String packed) throws IOException {
    DataInputStream in =
        new DataInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)));
    Map<String, String> values = new HashMap<>();
    while (in.available() > 0) {
      values.put(Text.readString(in), Text.readString(in));
    }
    return values;
  }
}
