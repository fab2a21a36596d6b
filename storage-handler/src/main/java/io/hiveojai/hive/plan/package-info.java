/**
 * What is decided while Hive compiles a statement: the version that each scan reads, and what each
 * sink does with its rows. The decisions travel to tasks in table properties. Start at {@code
 * StatementPlanner}.
 */
package io.hiveojai.hive.plan;
