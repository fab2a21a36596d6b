package org.apache.hadoop.hive.maprdb.json.output;

import io.hiveojai.hive.write.DocumentOutputFormat;

/** {@link DocumentOutputFormat} under the name that DDL for the HPE Data Fabric connector uses. */
public final class HiveMapRDBJsonOutputFormat extends DocumentOutputFormat {}
