package io.hiveojai.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.cli.options.TableArgument;
import io.hiveojai.cli.output.DocumentPrinter;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "get",
    description = "Print one document as JSON.",
    footer = {
      "  hive-ojai get --table /apps/users 001",
      "  hive-ojai get --table /apps/users --plain -- -5"
    })
final class GetCommand implements Subcommand {
  @Parameters(paramLabel = "ID", description = "The document's id; a binary one in Base64.")
  private String id = "";

  @Mixin private TableArgument table = new TableArgument();
  @Mixin private DocumentPrinter output = new DocumentPrinter();

  @Override
  public void run() throws IOException {
    DocumentTable documents = table.open();
    byte[] key;
    try {
      key =
          documents.idType() == IdType.STRING ? id.getBytes(UTF_8) : Base64.getDecoder().decode(id);
    } catch (IllegalArgumentException e) {
      throw new IOException(
          String.format(
              "Cannot read the id %s: %s has binary ids, which are given in Base64.",
              Excerpt.quoted(id), table.path()),
          e);
    }
    if (output.print(documents, IdSet.of(List.of(IdRange.only(key)))) == 0) {
      throw new IOException(
          "Cannot find the document " + Excerpt.quoted(id) + " in " + table.path() + ".");
    }
  }
}
