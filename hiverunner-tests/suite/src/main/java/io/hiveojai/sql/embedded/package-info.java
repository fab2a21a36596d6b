/**
 * Sessions of a Hive that runs in this JVM, and what keeps its sessions and tasks as far apart as
 * they are on a cluster. Compiled against Hive 4, using only what Hive 3 has too.
 */
package io.hiveojai.sql.embedded;
