package io.hiveojai.json.codec;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Names the files that people take for JSON or CSV and that are something else. */
final class ForeignFormats {
  private static final String UNPACK = ". Unpack it first";

  /** What each kind of file is, by a pattern of its first bytes that no text matches. */
  private static final Map<Pattern, String> KINDS = new LinkedHashMap<>();

  static {
    mark("PAR1\\x15", "a Parquet file. Read it with a table that is STORED AS PARQUET");
    mark("ORC.{0,8}[\\x00-\\x08]", "an ORC file. Read it with a table that is STORED AS ORC");
    mark("Obj\\x01", "an Avro file. Read it with a table that is STORED AS AVRO");
    mark(
        "SEQ[\\x01-\\x06]", "a sequence file. Read it with a table that is STORED AS SEQUENCEFILE");
    mark("ARROW1\\x00", "an Arrow file");
    mark("SQLite format 3\\x00", "an SQLite database");
    mark("%PDF-\\d", "a PDF file");
    mark("PK\\x03\\x04.*(Content_Types|xl/|opendocument)", "a spreadsheet. Save it as CSV first");
    mark("\\xD0\\xCF\\x11\\xE0", "a spreadsheet or another Office file. Save it as CSV first");
    mark("PK(\\x03\\x04|\\x05\\x06)", "a zip archive" + UNPACK);
    mark(".{257}ustar( {2})?\\x00", "a tar archive" + UNPACK);
    mark("7z\\xBC\\xAF", "a 7z archive" + UNPACK);
    mark("Rar!\\x1A", "a RAR archive" + UNPACK);
    mark("\\xFD7zXZ\\x00", "compressed with xz" + UNPACK);
    mark("\\x89LZO\\x00", "compressed with lzop" + UNPACK);
    mark("\\x1F\\x9D", "compressed with Unix's compress" + UNPACK);
    mark("\\x02!L\\x18", "in LZ4's legacy framing" + UNPACK);
    mark("m\\xE2\\x99\\x81", "an archive of mongodump. Export JSON with mongoexport");
    // A length, a type and a name. UTF-16 can look so only after a byte-order mark.
    mark(
        "(?!\\xFF\\xFE)...\\x00[\\x01-\\x13][^\\x00-\\x1F]+\\x00",
        "BSON. Convert it to JSON with bsondump");
  }

  private ForeignFormats() {}

  private static void mark(String start, String kind) {
    KINDS.put(Pattern.compile(start, Pattern.DOTALL), kind);
  }

  /** Takes a character for each of a file's first bytes. */
  static void refuse(String head) throws IOException {
    for (Map.Entry<Pattern, String> kind : KINDS.entrySet()) {
      if (kind.getKey().matcher(head).lookingAt()) {
        throw new IOException("it is not text, but " + kind.getValue());
      }
    }
  }
}
