/**
 * What a task does with the rows of a sink: it encodes them as documents, stages them in the store,
 * and leaves a result for the commit. Start at {@code StagingWriter}. Users' DDL may name {@code
 * DocumentOutputFormat}, so its name must not change.
 */
package io.hiveojai.hive.write;
