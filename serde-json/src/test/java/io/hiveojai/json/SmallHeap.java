package io.hiveojai.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.mapping.read.ConversionException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPOutputStream;

/** Reads files far beyond the limits and the heap, in a JVM of its own, and prints the outcomes. */
final class SmallHeap {
  private static final long WHOLE = Long.MAX_VALUE;

  private SmallHeap() {}

  public static void main(String[] args) throws Exception {
    Path file = Path.of(args[0], "a.json");
    String large = "{\"s\":\"" + " ".repeat(40 << 20) + "\"}\n";
    String deep = "{\"s\":" + "[".repeat(100_000) + "]".repeat(100_000) + "}\n";
    for (String record : new String[] {large, deep}) {
      try {
        new Stage("s:string").read(Files.writeString(file, record), WHOLE);
      } catch (ConversionException e) {
        System.out.println(e.getMessage().replaceAll(".*: (.*)\\. .*", "$1"));
      }
    }
    Files.writeString(file, "{\"n\":1}\n" + large + "{\"n\":2}\n" + deep + "{\"n\":3}");
    System.out.println(new Stage("n:int", "ojai.on.error=skip").read(file, WHOLE));
    readHugeArray(Path.of(args[0], "a.json.gz"), "[", "]", "");
    readHugeArray(Path.of(args[0], "a.json.gz"), "{\"r\":[", "],\"n\":1}", "r");
  }

  /** One line of 2 GiB. Gzip members can be joined, so the file takes little time and space. */
  private static void readHugeArray(Path file, String start, String end, String records)
      throws Exception {
    String element = "{\"s\":\"" + "x".repeat(1015) + "\"},";
    byte[] mebibyte = gzip(element.repeat(1024));
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write(gzip(start));
      for (int i = 0; i < 2047; i++) {
        out.write(mebibyte);
      }
      out.write(gzip(element.repeat(1024).replaceAll(",$", end)));
    }
    Stage stage = new Stage("s:string", "ojai.records=" + records);
    AtomicLong rows = new AtomicLong();
    stage.scan(file, WHOLE, row -> rows.incrementAndGet());
    System.out.println(rows.get() * element.length() + " bytes in " + rows + " rows");
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
