package org.apache.hadoop.hive.maprdb.json.serde;

import io.hiveojai.hive.DocumentSerDe;

/** {@link DocumentSerDe} under the name that DDL for the HPE Data Fabric connector uses. */
public final class MapRDBSerDe extends DocumentSerDe {}
