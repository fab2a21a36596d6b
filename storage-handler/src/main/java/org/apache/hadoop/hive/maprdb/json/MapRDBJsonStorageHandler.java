package org.apache.hadoop.hive.maprdb.json;

import io.hiveojai.DocumentStorageHandler;

/**
 * {@link DocumentStorageHandler} under the name that DDL for the HPE Data Fabric connector uses.
 */
public final class MapRDBJsonStorageHandler extends DocumentStorageHandler {}
