package io.hiveojai.store.hbase.connection;

import java.lang.reflect.Proxy;
import org.apache.hadoop.hbase.io.MetricsIOSource;
import org.apache.hadoop.hbase.io.MetricsIOWrapper;
import org.apache.hadoop.hbase.regionserver.MetricsRegionServerSourceFactoryImpl;

/**
 * Turns off HBase's metrics for HFiles, and is found through META-INF/services. HBase would start
 * them through classes that it adds to Hadoop's own packages. Those need package access, which they
 * lack when the add-on's class loader has loaded them.
 */
public final class NoOpHFileMetrics extends MetricsRegionServerSourceFactoryImpl {
  @Override
  public MetricsIOSource createIO(MetricsIOWrapper wrapper) {
    return (MetricsIOSource)
        Proxy.newProxyInstance(
            NoOpHFileMetrics.class.getClassLoader(),
            new Class<?>[] {MetricsIOSource.class},
            (proxy, method, arguments) -> null);
  }
}
