/**
 * Seeded JSON documents, as maps and lists. Each document depends only on its number, so a small
 * data set is the start of a larger one, and its files can be written in parallel.
 */
package io.hiveojai.benchmarks.data;
