package io.hiveojai.cli.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.ByteBuilder;
import java.security.SecureRandom;
import java.util.UUID;

/**
 * Makes UUIDs of version 7 that ascend, so that documents keep the order of their records. All have
 * the time at which the import started, then random bits, and last a count.
 */
final class IdGenerator {
  private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(UTF_8);

  private final byte[] id;
  private long count;

  IdGenerator() {
    SecureRandom random = new SecureRandom();
    long high = System.currentTimeMillis() << 16 | 0x7000 | random.nextInt(1 << 12);
    id = new UUID(high, Long.MIN_VALUE | random.nextLong() >>> 2).toString().getBytes(UTF_8);
  }

  void writeNext(ByteBuilder out) {
    // Ten hex digits count further than any import goes.
    for (int digit = 0; digit < 10; digit++) {
      id[id.length - 1 - digit] = HEX_DIGITS[(int) (count >>> (4 * digit)) & 0xF];
    }
    count++;
    out.write(id, 0, id.length);
  }
}
