package io.hiveojai.document.vector;

/**
 * The rows that one source, such as a data file, contributes to a batch. A batch that is merged
 * from several files has a slice for each.
 */
public final class BatchSlice {
  private final DocumentVectors documents;
  private final RowSelection rows = new RowSelection();

  public BatchSlice(DocumentVectors documents) {
    this.documents = documents;
  }

  public DocumentVectors documents() {
    return documents;
  }

  public RowSelection rows() {
    return rows;
  }
}
