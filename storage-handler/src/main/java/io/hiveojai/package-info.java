/** The storage handler, which a table names in STORED BY. */
package io.hiveojai;
