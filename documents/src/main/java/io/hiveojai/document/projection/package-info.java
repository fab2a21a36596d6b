/** Which fields of a document a reader needs, and leaving out the others. */
package io.hiveojai.document.projection;
