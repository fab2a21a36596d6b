/**
 * Checks staged parts for conflicts and writes them to the table, as the protocol in {@code
 * store.server} directs. Start at {@code HBaseCommitPublisher}.
 */
package io.hiveojai.store.hbase.commit;
