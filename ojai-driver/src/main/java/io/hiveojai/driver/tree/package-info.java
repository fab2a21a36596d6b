/**
 * Documents as plain maps and lists, for conditions and mutations to work on. OJAI's documents
 * would drop the nanoseconds of a time that a mutation does not touch. Start at {@code ValueTrees}.
 */
package io.hiveojai.driver.tree;
