/** Turns JSON and CSV files into encoded documents with ids. Start at {@code InputFileReader}. */
package io.hiveojai.cli.reader;
