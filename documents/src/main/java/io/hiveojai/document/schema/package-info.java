/** The shapes that values are expected to have, and inferring them from documents. */
package io.hiveojai.document.schema;
