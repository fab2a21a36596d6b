/**
 * CREATE, ALTER, TRUNCATE and DROP: what is refused, and what happens to a table's documents. Start
 * at {@code CreateTable}.
 */
package io.hiveojai.hive.ddl;
