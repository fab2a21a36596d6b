package io.hiveojai.store.hbase;

import java.lang.reflect.Proxy;
import org.apache.hadoop.hbase.io.MetricsIOSource;
import org.apache.hadoop.hbase.io.MetricsIOWrapper;
import org.apache.hadoop.hbase.regionserver.MetricsRegionServerSourceFactoryImpl;

/**
 * Writing an HFile would start Hadoop's metrics system through classes that HBase adds to Hadoop's
 * own packages. Those cannot be reached from another class loader.
 */
public final class NoMetrics extends MetricsRegionServerSourceFactoryImpl {
  @Override
  public MetricsIOSource createIO(MetricsIOWrapper wrapper) {
    return (MetricsIOSource)
        Proxy.newProxyInstance(
            NoMetrics.class.getClassLoader(),
            new Class<?>[] {MetricsIOSource.class},
            (proxy, method, arguments) -> null);
  }
}
