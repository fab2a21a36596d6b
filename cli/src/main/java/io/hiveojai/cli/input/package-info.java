/**
 * The files that import and schema read, and the two places where a record can go: a good one to a
 * {@code DocumentConsumer}, and a bad one to a {@code BadRecordHandler}.
 */
package io.hiveojai.cli.input;
