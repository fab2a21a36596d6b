/**
 * An OJAI driver over the store API. Start at {@code HiveOjaiStore}. Its writes are committed by
 * {@code OperationBatch}, which tries again after a conflict.
 */
package io.hiveojai.driver;
