/** Prints the rows of a query ({@code ResultFormat}) and documents ({@code DocumentPrinter}). */
package io.hiveojai.cli.output;
