/**
 * The index file beside a data file. For each indexed path, it says which blocks may have a given
 * value. Start at {@code IndexWriter}.
 */
package io.hiveojai.store.files.index;
