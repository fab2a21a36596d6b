/**
 * Infers the types of CSV columns, and converts their cells. A cell stays text wherever a
 * conversion might change its meaning. Start at {@code CsvRowConverter}.
 */
package io.hiveojai.cli.csv.types;
