/** Finds the store for a URI, among the built-in providers and the add-on JARs. */
package io.hiveojai.store.provider;
