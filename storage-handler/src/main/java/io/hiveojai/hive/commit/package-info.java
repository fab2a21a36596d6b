/**
 * From tasks' staged parts to one commit for each statement and table. No one hook of Hive's fires
 * on every version and engine, so there are three ways in; all end in {@link
 * io.hiveojai.hive.plan.PlannedWrite#publish}. The rows of a table that is created from a query go
 * through a {@link io.hiveojai.hive.write.CtasStaging} instead.
 */
package io.hiveojai.hive.commit;
