/** Sorts documents by id in bounded memory, for every store. Start at {@code DocumentSorter}. */
package io.hiveojai.store.sort;
