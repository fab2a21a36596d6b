/** Converted rows into the column vectors of Hive's vectorized execution. */
package io.hiveojai.mapping.vector;
