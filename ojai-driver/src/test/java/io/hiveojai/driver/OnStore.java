package io.hiveojai.driver;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.TreeJson;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.base.DocumentStreamBase;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.DriverManager;

/** The base of a test with a connection to an empty store, and the table /t in it. */
public abstract class OnStore {
  @TempDir public Path folder;

  public Connection connection;
  public DocumentStore store;

  @BeforeEach
  void connect() {
    connection = DriverManager.getConnection(url());
    store = connection.createStore("/t");
  }

  public String url() {
    return "ojai:hive-ojai:file:" + folder;
  }

  /** From JSON with single quotes. Whole numbers are LONG. */
  static Document doc(String json) {
    return OjaiValues.toDocument(TreeJson.parse(json.replace('\'', '"')));
  }

  public void put(String... documents) {
    store.insertOrReplace(streamOf(Stream.of(documents).map(OnStore::doc).toList()));
  }

  public static DocumentStream streamOf(List<Document> documents) {
    return new DocumentStreamBase() {
      @Override
      protected Iterator<Document> iteratorDerived() {
        return documents.iterator();
      }
    };
  }

  public List<Document> all(DocumentStream found) {
    try (found) {
      return StreamSupport.stream(found.spliterator(), false).toList();
    }
  }

  /** Compares exactly, but for the order of keys. */
  public static void assertDocument(Document actual, String expected) {
    assertThat(OjaiValues.toTree(actual)).isEqualTo(OjaiValues.toTree(doc(expected)));
  }
}
