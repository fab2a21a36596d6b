/**
 * Turns OJAI's calls into operations on documents, and stages their results in a table. Start at
 * {@code WriteOperation}.
 */
package io.hiveojai.driver.write;
