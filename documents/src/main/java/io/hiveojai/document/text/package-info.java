/**
 * Helpers for UTF-8 text that need no String: ASCII tests, ISO times, and excerpts for messages.
 */
package io.hiveojai.document.text;
