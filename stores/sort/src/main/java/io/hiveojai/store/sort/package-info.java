/** Sorting documents by id in bounded memory, for every store. */
package io.hiveojai.store.sort;
