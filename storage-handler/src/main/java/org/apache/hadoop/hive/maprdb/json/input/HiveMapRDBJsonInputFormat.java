package org.apache.hadoop.hive.maprdb.json.input;

import io.hiveojai.hive.read.DocumentInputFormat;

/** {@link DocumentInputFormat} under the name that DDL for the HPE Data Fabric connector uses. */
public final class HiveMapRDBJsonInputFormat extends DocumentInputFormat {}
