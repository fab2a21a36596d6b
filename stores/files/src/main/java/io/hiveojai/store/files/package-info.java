/**
 * The default store: each document table is an Apache Paimon primary-key table in a folder of a
 * Hadoop file system. docs/architecture.md defines the format.
 */
package io.hiveojai.store.files;
