/**
 * The opposite of the driver: a store over any OJAI driver on the class path, for URIs that start
 * with {@code ojai:}. Start at {@code ForeignTable}.
 */
package io.hiveojai.driver.foreign;
