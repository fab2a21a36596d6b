/** Result rows as text, written while they are fetched. */
package io.hiveojai.cli.output;
