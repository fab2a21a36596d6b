/**
 * What a statement means beyond what Hive tells a handler: the operation of each sink of an UPDATE,
 * a DELETE, a MERGE or an INSERT under a write mode, and the versions that it reads.
 */
package io.hiveojai.hive.change;
