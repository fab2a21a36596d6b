/** Rows to documents, and the task-side writer that stages them. */
package io.hiveojai.hive.write;
