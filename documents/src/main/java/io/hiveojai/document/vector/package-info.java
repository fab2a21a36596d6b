/**
 * Batches of documents as columns, for stores that keep them so and readers that want them so. The
 * vectors form a tree like that of the documents, whose root is an {@code ObjectVector}. A store
 * fills their plain arrays anew for each batch, and readers loop over them.
 */
package io.hiveojai.document.vector;
