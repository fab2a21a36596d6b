/** Splits SQL text into statements, each with its first line. Start at {@code SqlScript}. */
package io.hiveojai.cli.script;
