/**
 * The Hive side of document tables. A statement goes one way through the packages below this one,
 * and each uses only those before it:
 *
 * <ol>
 *   <li>Define: {@code table}, {@code recovery} and {@code ddl}.
 *   <li>Plan: {@code plan}, {@code pushdown} and {@code statistics}.
 *   <li>Write or read: {@code write}, {@code compaction} and {@code read}.
 *   <li>Commit: {@code commit}.
 * </ol>
 *
 * <p>This package holds the SerDe and the metastore hook, which only dispatch. Metastores hold the
 * name of {@code DocumentSerDe}, so it must not change.
 */
package io.hiveojai.hive;
