/**
 * Times a document table beside native ORC and Hive's other keyed tables. {@link
 * io.hiveojai.benchmarks.tables.SourceFiles} makes the rows and {@link
 * io.hiveojai.benchmarks.tables.TableQueries} the figures. {@link
 * io.hiveojai.benchmarks.tables.TableChanges} times MERGE, UPDATE and DELETE beside Hive's ACID
 * tables.
 */
package io.hiveojai.benchmarks.tables;
