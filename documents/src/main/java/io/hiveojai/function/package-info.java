/**
 * The JDK's functional interfaces, for code that may throw an {@link java.io.IOException}.
 *
 * <p>Commons IO and Hadoop have the same, but neither will do. The plug-in JAR relocates Commons
 * IO, so the add-ons, which are not relocated, could not call a method that takes one. Hadoop's are
 * missing from the Hadoop of Hive 3.
 */
package io.hiveojai.function;
