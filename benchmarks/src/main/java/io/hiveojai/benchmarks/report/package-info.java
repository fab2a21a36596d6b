/** Presents the results file, as a table and as the README's chart. */
package io.hiveojai.benchmarks.report;
