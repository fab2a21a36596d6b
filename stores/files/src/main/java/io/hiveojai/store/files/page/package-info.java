/**
 * How a run of values becomes a few bytes, and back. Every encoding ends in <i>planes</i> of one
 * byte for each value, which zstd compresses where that pays. Start at {@code PageCodec}.
 */
package io.hiveojai.store.files.page;
