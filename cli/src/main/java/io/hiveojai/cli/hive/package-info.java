/**
 * Runs Hive inside this process, with all of its files in one data directory. Start at {@code
 * EmbeddedHive}. Most other classes adapt something that Hive expects of a cluster or a server.
 */
package io.hiveojai.cli.hive;
