/**
 * Times tables that the command {@code import} fills from JSON. {@link
 * io.hiveojai.benchmarks.imports.InputFiles} writes the input, and each other public class is one
 * benchmark.
 */
package io.hiveojai.benchmarks.imports;
