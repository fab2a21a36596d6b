/** What is settled while Hive compiles a statement and configures its jobs. */
package io.hiveojai.hive.plan;
