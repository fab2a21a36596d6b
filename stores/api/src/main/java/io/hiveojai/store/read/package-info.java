/** Reading a table: its splits, and the readers of their documents. */
package io.hiveojai.store.read;
