/** The HBase add-on, on a cluster of two region servers over HDFS in this JVM. */
package io.hiveojai.store.hbase;
