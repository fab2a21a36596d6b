/**
 * From tasks' staged parts to one commit for each statement and table. No one hook of Hive's fires
 * on every version and engine, so there are three ways in; all end in {@link
 * io.hiveojai.hive.commit.Write#publish}.
 */
package io.hiveojai.hive.commit;
