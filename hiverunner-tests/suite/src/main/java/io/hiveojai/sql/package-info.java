/**
 * SQL tests and the harness under them. A test extends {@link io.hiveojai.sql.OnHive}; an adapter
 * module supplies the {@link io.hiveojai.sql.Server} that it runs on.
 */
package io.hiveojai.sql;
