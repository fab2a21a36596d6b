/**
 * Which paths and types of a data file's documents have columns, and how that is chosen from a
 * sample of them. Start at {@code Layout}.
 */
package io.hiveojai.store.files.layout;
