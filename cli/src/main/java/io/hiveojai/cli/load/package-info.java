/** Writes documents to a table on several threads, as one commit. Start at {@code TableLoad}. */
package io.hiveojai.cli.load;
