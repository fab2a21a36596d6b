/** The lossless binary encoding in which documents are sorted, staged and stored. */
package io.hiveojai.document.binary;
