/** Parses CSV into rows of text. {@code CsvLayout} detects a file's delimiter and header. */
package io.hiveojai.cli.csv;
