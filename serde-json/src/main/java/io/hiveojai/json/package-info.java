/**
 * The JSON SerDe and its input format, which turn JSON records into Hive's rows and back. Start at
 * {@code JsonSerDe}. Metastores hold the names of that class and of {@code JsonInputFormat}, so
 * they must not change.
 */
package io.hiveojai.json;
