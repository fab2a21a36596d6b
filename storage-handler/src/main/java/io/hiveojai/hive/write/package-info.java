/**
 * What a task does with the rows of a sink: it encodes them as documents, stages them in the store,
 * and leaves a result for the commit. Start at {@code StagingWriter}. Metastores hold the name of
 * {@code DocumentOutputFormat}, so it must not change.
 */
package io.hiveojai.hive.write;
