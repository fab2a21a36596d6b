/** JSON text to OJAI values and back, on Jackson's streaming API. */
package io.hiveojai.document.json;
