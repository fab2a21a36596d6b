package io.hiveojai.mapping.read;

import io.hiveojai.document.IsoTime;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;

/** Takes dates, timestamps and their text. A date is its midnight; no time zone plays a part. */
abstract class ToTime extends Converter {
  private final IsoTime iso = new IsoTime();

  ToTime(String typeName) {
    super(typeName);
  }

  @Override
  final boolean parse(byte[] utf8, int start, int end) {
    boolean valid = iso.parse(utf8, start, end);
    if (valid) {
      putTimestamp(iso.epochSecond(), iso.nanos());
    }
    return valid;
  }

  static final class ToDate extends ToTime {
    private final DateWritableV2 writable = new DateWritableV2();

    ToDate() {
      super("DATE");
    }

    @Override
    public void putDate(int epochDay) {
      writable.set(epochDay);
      value = writable;
    }

    @Override
    public void putTimestamp(long epochSecond, int nanos) {
      if (nanos == 0 && epochSecond % IsoTime.SECONDS_PER_DAY == 0) {
        putDate(Math.toIntExact(epochSecond / IsoTime.SECONDS_PER_DAY));
      } else {
        overflow(Timestamp.ofEpochSecond(epochSecond, nanos).toString());
      }
    }
  }

  static final class ToTimestamp extends ToTime {
    private final TimestampWritableV2 writable = new TimestampWritableV2();

    ToTimestamp() {
      super("TIMESTAMP");
    }

    @Override
    public void putDate(int epochDay) {
      putTimestamp((long) epochDay * IsoTime.SECONDS_PER_DAY, 0);
    }

    @Override
    public void putTimestamp(long epochSecond, int nanos) {
      writable.set(Timestamp.ofEpochSecond(epochSecond, nanos));
      value = writable;
    }
  }
}
