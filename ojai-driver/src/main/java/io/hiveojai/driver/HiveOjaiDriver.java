package io.hiveojai.driver;

import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.store.Connection;
import org.ojai.store.Driver;
import org.ojai.store.DriverManager;
import org.ojai.store.exceptions.ConnectionException;

/** The OJAI driver for URLs of the form {@code ojai:hive-ojai:<store URI>}. */
public final class HiveOjaiDriver extends OjaiFactories implements Driver {
  public static final String URL_PREFIX = "ojai:hive-ojai:";

  static {
    DriverManager.registerDriver(new HiveOjaiDriver());
  }

  @Override
  public String getName() {
    return "hive-ojai";
  }

  @Override
  public boolean accepts(String url) {
    return url.startsWith(URL_PREFIX);
  }

  @Override
  public Connection connect(String url, @Nullable Document options) {
    Map<String, String> settings = DriverOptions.of(options);
    Configuration conf = new Configuration();
    settings.forEach(conf::set);
    try {
      return new HiveOjaiConnection(
          this, Stores.open(url.substring(URL_PREFIX.length()), conf), settings);
    } catch (IOException e) {
      throw new ConnectionException(e.getMessage(), e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HiveOjaiDriver;
  }

  @Override
  public int hashCode() {
    return URL_PREFIX.hashCode();
  }
}
