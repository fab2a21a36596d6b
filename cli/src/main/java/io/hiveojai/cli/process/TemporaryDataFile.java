package io.hiveojai.cli.process;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** A temporary file that is written and then read once. Not even a killed process leaves it. */
public final class TemporaryDataFile implements Closeable {
  private static final int BUFFER_BYTES = 32 << 10;

  private final FileChannel file =
      FileChannel.open(Files.createTempFile("hive-ojai", ".spill"), READ, WRITE, DELETE_ON_CLOSE);

  public final DataOutputStream out =
      new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));

  public TemporaryDataFile() throws IOException {}

  /** Ends the writing, and reads the file from its start. */
  public DataInputStream read() throws IOException {
    out.flush();
    return new DataInputStream(
        new BufferedInputStream(Channels.newInputStream(file.position(0)), BUFFER_BYTES));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
