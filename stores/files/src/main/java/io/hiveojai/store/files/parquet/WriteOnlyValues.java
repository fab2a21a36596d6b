package io.hiveojai.store.files.parquet;

import org.apache.paimon.data.Blob;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.InternalVector;
import org.apache.paimon.data.variant.Variant;
import org.apache.paimon.types.RowKind;

/** Stubs for the methods of Paimon's rows and arrays that its Parquet writer never calls. */
abstract class WriteOnlyValues implements InternalRow, InternalArray {
  @Override
  public final RowKind getRowKind() {
    return RowKind.INSERT;
  }

  @Override
  public final Variant getVariant(int index) {
    throw new UnsupportedOperationException();
  }

  @Override
  public final Blob getBlob(int index) {
    throw new UnsupportedOperationException();
  }

  @Override
  public final InternalVector getVector(int index) {
    throw new UnsupportedOperationException();
  }

  @Override
  public final void setRowKind(RowKind kind) {
    throw new UnsupportedOperationException();
  }

  @Override
  public final boolean[] toBooleanArray() {
    throw new UnsupportedOperationException();
  }

  @Override
  public final byte[] toByteArray() {
    throw new UnsupportedOperationException();
  }

  @Override
  public final short[] toShortArray() {
    throw new UnsupportedOperationException();
  }

  @Override
  public final int[] toIntArray() {
    throw new UnsupportedOperationException();
  }

  @Override
  public final long[] toLongArray() {
    throw new UnsupportedOperationException();
  }

  @Override
  public final float[] toFloatArray() {
    throw new UnsupportedOperationException();
  }

  @Override
  public final double[] toDoubleArray() {
    throw new UnsupportedOperationException();
  }
}
