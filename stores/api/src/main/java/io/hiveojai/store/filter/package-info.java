/** The filter that a query pushes down to a store, so that the store can skip documents. */
package io.hiveojai.store.filter;
