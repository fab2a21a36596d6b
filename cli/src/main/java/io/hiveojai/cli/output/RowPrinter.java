package io.hiveojai.cli.output;

import io.hiveojai.cli.hive.ResultCell;
import java.io.IOException;
import java.util.List;

/** Prints one result, a batch of rows at a time, and keeps none of them. */
interface RowPrinter {
  void print(List<List<ResultCell>> rows) throws IOException;

  default void finish() throws IOException {}
}
