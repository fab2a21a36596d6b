package io.hiveojai.hive.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.tez.HostAffinitySplitLocationProvider;
import org.apache.hadoop.hive.ql.io.HiveInputFormat.HiveInputSplit;
import org.junit.jupiter.api.Test;

class DocumentSplitTest {
  private static final List<String> DAEMONS = List.of("a", "b", "c", "d");

  @Test
  void llapSpreadsTheSplitsOverItsDaemons() throws IOException {
    List<String> placed = place(200, 1000);

    for (String daemon : DAEMONS) {
      assertThat(Collections.frequency(placed, daemon)).as(daemon).isBetween(35, 65);
    }
  }

  @Test
  void splitsStayOnTheirDaemonsWhileTheTableGrows() throws IOException {
    assertThat(place(30, 1234).subList(0, 20)).isEqualTo(place(20, 1000));
  }

  private static List<String> place(int splits, long bytesEach) throws IOException {
    HostAffinitySplitLocationProvider llap = new HostAffinitySplitLocationProvider(DAEMONS);
    List<String> daemons = new ArrayList<>();
    for (int i = 0; i < splits; i++) {
      DocumentSplit split =
          new DocumentSplit(new Path("/warehouse/t"), i, "", new Split(new byte[0], bytesEach, 1));
      daemons.add(llap.getLocations(new HiveInputSplit(split, ""))[0]);
    }
    return daemons;
  }
}
