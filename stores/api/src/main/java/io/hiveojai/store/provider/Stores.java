package io.hiveojai.store.provider;

import io.hiveojai.store.DocumentStore;
import java.io.IOException;
import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;

/** Opens a store by its URI. */
public final class Stores {
  public static final String PASSWORD_REMEDY =
      "Put it into a Hadoop credential provider, and leave only the user's name in the URI.";

  private Stores() {}

  /** Asks the built-in stores first, and then the add-ons. It changes nothing in the store. */
  public static DocumentStore open(String uri, Configuration conf) throws IOException {
    for (DocumentStoreProvider provider :
        ServiceLoader.load(DocumentStoreProvider.class, DocumentStore.class.getClassLoader())) {
      if (provider.handles(uri, conf)) {
        return provider.open(uri, conf);
      }
    }
    return AddOns.open(uri, conf);
  }

  /** Such a URI must be refused, because a URI is shown to every user and written into logs. */
  public static boolean holdsPassword(String uri) {
    return uri.matches("(?is).*[?;&][^=]*(password|secret|token)[^=]*=.*|.*AWS_SESSION_TOKEN.*")
        || (uri.matches("(?s)[^/]*//[^/@:]*:.*@.*") && !uri.matches("(?s)[^/]*//[^/@]*:\\d+/.*"));
  }
}
