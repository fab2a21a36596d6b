/** Turns a file's bytes into UTF-8 text, whatever its compression. Start at {@code FileText}. */
package io.hiveojai.json.codec;
