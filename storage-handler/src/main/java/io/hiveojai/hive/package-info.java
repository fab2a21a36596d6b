/** The Hive side of document tables. Only this code knows which Hive version is running. */
package io.hiveojai.hive;
