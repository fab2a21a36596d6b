package io.hiveojai.json.codec;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;

/** One way in which a file can be compressed. */
interface Codec {
  /** Its name in messages. */
  String label();

  InputStream decompress(InputStream stored, Configuration conf) throws IOException;
}
