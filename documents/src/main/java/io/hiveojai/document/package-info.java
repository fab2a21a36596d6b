/**
 * Documents as streams of OJAI-typed values. A source (a store, a JSON parser, a Hive row) pushes
 * values into a {@link io.hiveojai.document.ValueSink}, so no tree is built between the two. Knows
 * neither Hive nor any store.
 */
package io.hiveojai.document;
