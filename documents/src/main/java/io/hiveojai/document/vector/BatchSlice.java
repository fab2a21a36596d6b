package io.hiveojai.document.vector;

/** What one source gives to a batch that may be merged from several. */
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
