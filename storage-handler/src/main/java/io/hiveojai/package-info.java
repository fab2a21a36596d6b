/**
 * The storage handler, which a table names in STORED BY. It passes each call to a package of {@code
 * io.hiveojai.hive}.
 */
package io.hiveojai;
