/** The JSON SerDe: Hive's rows from JSON records, and the reverse. */
package io.hiveojai.json;
